import type { Command } from 'commander';
import { DOCTOR } from '../../contract/options/machine.js';
import { example } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('doctor'), DOCTOR)
    .description('Say what this machine can do, and how to get the rest.')
    .option('--json', 'print the findings as JSON')
    .addHelpText('after', example('doctor', 'doctor --redis redis://localhost:6379'))
    .perform(async (options, { json }) => {
      const { doctor } = await import('../../api/doctor.js');
      const { doctorText } = await import('../text/doctor.js');
      const result = await doctor({ ...options, ...supervision() });
      printResult(result, json, doctorText);
      if (options.redis && result.abilities.some(({ id, available }) => id === 'redis' && !available))
        process.exitCode = 1;
    });
}
