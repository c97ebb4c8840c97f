import type { Command } from 'commander';
import { RESCORE } from '../../contract/options/versions.js';
import { example } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('rescore'), RESCORE)
    .description("Carry a run over to a new release, wherever the agent's input and protocol are unchanged.")
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('rescore runs/mine --testbed releases/2.0.0 --out runs/mine-2'))
    .perform(async (options, { json }) => {
      const { rescore } = await import('../../api/rescore.js');
      const { rescoredText } = await import('../text/versions.js');
      printResult(await rescore({ ...options, ...supervision() }), json, rescoredText);
    });
}
