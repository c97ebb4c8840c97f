import type { Command } from 'commander';
import { example } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';

export default function (program: Command): void {
  program
    .command('doctor')
    .description('Say what this machine can do, and how to get the rest.')
    .option('--redis <url>', 'also try this Redis or Valkey server, and fail if it will not do')
    .option('--json', 'print the findings as JSON')
    .addHelpText('after', example('doctor', 'doctor --redis redis://localhost:6379'))
    .action(async ({ redis, json }) => {
      const { doctor } = await import('../../api/doctor.js');
      const { doctorText } = await import('../text/doctor.js');
      const result = await doctor({ redis, ...supervision() });
      printResult(result, json, doctorText);
      if (redis && result.abilities.some(({ id, available }) => id === 'redis' && !available)) process.exitCode = 1;
    });
}
