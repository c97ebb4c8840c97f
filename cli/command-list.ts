import { readdirSync } from 'node:fs';
import { extname } from 'node:path';
import type { Command } from 'commander';

const folder = new URL('commands/', import.meta.url);
const files = readdirSync(folder).filter((file) => extname(file) === extname(import.meta.url));

/** What each file in commands/ adds to the program. In dist/, scripts/build-commands.js writes the list into program.js. */
export const COMMANDS: ((program: Command) => void)[] = await Promise.all(
  files.map(async (file) => (await import(new URL(file, folder).href)).default),
);
