import { readFileSync } from 'node:fs';
import { likeliestCause, sampled } from './diagnose.mjs';

const task = JSON.parse(readFileSync('task.json', 'utf8'));
const logs = readFileSync('logs.jsonl', 'utf8').split('\n').filter(Boolean).map(JSON.parse);
console.log(sampled(likeliestCause(task, logs), task, process.env.FAULTBED_REPEAT, process.env.SAMPLING_SEED));
