import type { Command } from 'commander';
import { example, positiveInteger, repeatable } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';

export default function (program: Command): void {
  program
    .command('fidelity')
    .description('Run the same scenarios on both runtimes, and say for each fault whether they agree')
    .option('--out <dir>', 'where results are kept, and resumed from', 'faultbed-fidelity')
    .option('--fault <id>', 'compare only this fault (repeatable); each takes about three minutes', repeatable)
    .option('--system <id>', 'the system to run', 'shop')
    .option('--catalog <dir>', 'a folder of your own faults, systems and mechanisms')
    .option('--seed <text>', 'what the scenarios are drawn from', 'fidelity')
    .option('--workers <n>', 'scenarios in containers at once (default: half the cores, at least 2)', positiveInteger)
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('fidelity --fault hang --fault slow-query', 'fidelity --out all-faults'))
    .action(async ({ json, fault, ...options }) => {
      const [{ fidelity }, { fidelityText }] = await Promise.all([
        import('../../api/fidelity.js'),
        import('../text/fidelity.js'),
      ]);
      const result = await fidelity({ ...options, faults: fault, ...supervision() });
      printResult(result, json, fidelityText);
      if (!result.passed) process.exitCode = 1;
    });
}
