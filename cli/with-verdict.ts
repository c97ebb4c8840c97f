import type { Command } from 'commander';

/** What every command that ends in a verdict has. */
export function withVerdict<Given extends Command>(command: Given): Given {
  return command
    .option('--markdown [file]', 'print the summary as Markdown, or append it to a file')
    .addHelpText('after', '\nExit codes: 0 PASS, 1 BLOCK, 2 bad input, 3 INCONCLUSIVE, 4 INCOMPARABLE.');
}
