import type { Command } from 'commander';
import { example, positiveInteger } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';

export default function (program: Command): void {
  program
    .command('verify')
    .description('Name any file of a release that is changed, missing or extra.')
    .argument('<release>', 'a release, or an unpacked archive of one')
    .option('--reproduce', 'also generate each virtual case again from the hidden seed, and compare it')
    .option('--workers <n>', 'cases at once (default: one for each core)', positiveInteger)
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('verify releases/1.0.0', 'verify releases/1.0.0 --reproduce'))
    .action(async (release: string, flags) => {
      const { verify } = await import('../../api/verify.js');
      const { verificationText } = await import('../text/release.js');
      const verification = await verify({ ...flags, release, ...supervision() });
      printResult(verification, flags.json, verificationText);
      if (!verification.passed) process.exitCode = 1;
    });
}
