import type { Command } from 'commander';
import { PACK } from '../../contract/options/releasing.js';
import { example } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('pack'), PACK)
    .description("Write a release's public half as an archive, with reference results and no holdout cases.")
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('pack releases/1.0.0 --out incidents-1.0.0.tar.gz'))
    .perform(async (options, { json }) => {
      const { pack } = await import('../../api/pack.js');
      const { packedText } = await import('../text/release.js');
      printResult(await pack({ ...options, ...supervision() }), json, packedText);
    });
}
