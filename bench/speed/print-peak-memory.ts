// Loaded before a measured command, so that its last line of output is its peak memory in bytes.
import { writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

if (isMainThread) process.on('exit', () => writeSync(1, `${process.resourceUsage().maxRSS * 1024}\n`));
