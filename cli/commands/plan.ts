import type { Command } from 'commander';
import { example, positiveNumber } from '../arguments.js';
import { scoringOptions } from '../scoring-options.js';
import { printResult, supervision } from '../terminal.js';

export default function (program: Command): void {
  scoringOptions(program.command('plan'))
    .description('Say how many families and repeats a target needs, from validation runs.')
    .argument('<runs...>', 'runs of the validation partition')
    .optionsGroup('The target, in percentage points (give one):')
    .option('--width <points>', "the interval's full width: 10 is ±5", positiveNumber)
    .option('--gap <points>', 'a true gap between two agents, to be found four times in five', positiveNumber)
    .option(
      '--margin <points>',
      "a gate's margin, under which an unchanged agent passes nine times in ten",
      positiveNumber,
    )
    .addHelpText('after', example('plan runs/pilot --width 10', 'plan runs/old runs/new --gap 5'))
    .action(async (runs: string[], { json, ...options }) => {
      const { plan } = await import('../../api/plan.js');
      const { planText } = await import('../text/plan.js');
      printResult(await plan({ runs, ...options, ...supervision() }), json, planText);
    });
}
