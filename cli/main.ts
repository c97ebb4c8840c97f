import { CommanderError } from 'commander';
import { newProgram } from './program.js';
import { interruption } from './terminal.js';

const program = newProgram();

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
