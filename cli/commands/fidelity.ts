import type { Command } from 'commander';
import { FIDELITY } from '../../contract/options/generating.js';
import { example } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('fidelity'), FIDELITY)
    .description('Run the same scenarios on both runtimes, and say for each fault whether they agree')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('fidelity --fault hang --fault slow-query', 'fidelity --out all-faults'))
    .perform(async (options, { json }) => {
      const [{ fidelity }, { fidelityText }] = await Promise.all([
        import('../../api/fidelity.js'),
        import('../text/fidelity.js'),
      ]);
      const result = await fidelity({ ...options, ...supervision() });
      printResult(result, json, fidelityText);
      if (!result.passed) process.exitCode = 1;
    });
}
