import type { Command } from 'commander';
import { DIFF } from '../../contract/options/versions.js';
import { example } from '../arguments.js';
import { printResult } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('diff'), DIFF)
    .description('List what changed between two versions of a testbed, and the bump that it needs.')
    .option('--json', 'print the changes as JSON, with every case concerned')
    .addHelpText('after', example('diff releases/1.0.0 next'))
    .perform(async (options, { json }) => {
      const { diff } = await import('../../api/diff.js');
      const { diffText } = await import('../text/versions.js');
      printResult(await diff(options), json, diffText);
    });
}
