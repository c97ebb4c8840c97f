import type { Command } from 'commander';
import { PLAN } from '../../contract/options/scoring.js';
import { example } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('plan'), PLAN)
    .description('Say how many families and repeats a target needs, from validation runs.')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('plan runs/pilot --width 10', 'plan runs/old runs/new --gap 5'))
    .perform(async (options, { json }) => {
      const { plan } = await import('../../api/plan.js');
      const { planText } = await import('../text/plan.js');
      printResult(await plan({ ...options, ...supervision() }), json, planText);
    });
}
