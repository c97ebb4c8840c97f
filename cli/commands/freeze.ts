import type { Command } from 'commander';
import { FREEZE } from '../../contract/options/releasing.js';
import { example } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('freeze'), FREEZE)
    .description('Audit a testbed and copy it as a release, with a manifest and a benchmark card.')
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      example(
        'freeze testbed --release 1.0.0 --out releases/1.0.0',
        'freeze next --release 2.0.0 --previous releases/1.0.0 --out releases/2.0.0',
      ),
    )
    .perform(async (options, { json }) => {
      const { freeze } = await import('../../api/freeze.js');
      const { frozenText } = await import('../text/release.js');
      printResult(await freeze({ ...options, ...supervision() }), json, frozenText);
    });
}
