import type { Command } from 'commander';
import { example } from '../arguments.js';
import { printResult } from '../terminal.js';

export default function (program: Command): void {
  program
    .command('diff')
    .description('List what changed between two versions of a testbed, and the bump that it needs.')
    .argument('<old>', 'a release or a testbed')
    .argument('<new>', 'a release or a testbed')
    .option('--json', 'print the changes as JSON, with every case concerned')
    .addHelpText('after', example('diff releases/1.0.0 next'))
    .action(async (old: string, next: string, flags) => {
      const { diff } = await import('../../api/diff.js');
      const { diffText } = await import('../text/versions.js');
      printResult(await diff({ old, new: next }), flags.json, diffText);
    });
}
