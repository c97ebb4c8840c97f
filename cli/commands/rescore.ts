import type { Command } from 'commander';
import { example } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';

export default function (program: Command): void {
  program
    .command('rescore')
    .description("Carry a run over to a new release, wherever the agent's input and protocol are unchanged.")
    .argument('<run>', 'a run of the old release')
    .requiredOption('--testbed <release>', 'the new release')
    .requiredOption('--out <run>', 'a new folder, which "faultbed run" can then finish')
    .option('--from <release>', 'the old release, if it has moved since the run')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('rescore runs/mine --testbed releases/2.0.0 --out runs/mine-2'))
    .action(async (run: string, flags) => {
      const { rescore } = await import('../../api/rescore.js');
      const { rescoredText } = await import('../text/versions.js');
      printResult(await rescore({ ...flags, run, ...supervision() }), flags.json, rescoredText);
    });
}
