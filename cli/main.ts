import { readdirSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { PACKAGE_VERSION } from '../contract/package.js';
import { interruption } from './terminal.js';

const program = new Command('faultbed')
  .description('Generate verified microservice incidents, and score root-cause agents on them.')
  .version(PACKAGE_VERSION)
  .showSuggestionAfterError()
  .exitOverride()
  .addHelpText(
    'after',
    '\nExample:\n  faultbed generate --spec demo --out testbed\n  faultbed run testbed --agent n-sigma --out run\n  faultbed score run',
  );

// Each command's file loads its operation only when it runs, which keeps --help quick.
const folder = new URL('commands/', import.meta.url);
const files = readdirSync(folder).filter((file) => file.endsWith('.js'));
for (const command of await Promise.all(files.map((file) => import(new URL(file, folder).href)))) {
  command.default(program);
}

// A reader such as `head` may close the pipe early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (interruption.aborted) {
    process.stderr.write('\nInterrupted.\n');
    return 130;
  }
  const { name, message, stack, syscall, code } = error as NodeJS.ErrnoException;
  const expected = name === 'InputError' || name === 'IncompleteError' || syscall !== undefined;
  process.stderr.write(`${expected ? message : stack}\n`);
  if (code === 'ENOSPC') process.stderr.write('The disk is full. Free some space, and run the same command again.\n');
  const badPath = ['ENOTDIR', 'EISDIR', 'EACCES', 'EROFS'].includes(code ?? '');
  if (badPath) process.stderr.write('That path cannot be used. Check that it is a folder that you may write to.\n');
  return name === 'InputError' || badPath ? 2 : 1;
}

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = exitCodeOf(error);
}
