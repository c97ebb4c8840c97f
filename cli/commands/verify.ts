import type { Command } from 'commander';
import { VERIFY } from '../../contract/options/releasing.js';
import { example } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('verify'), VERIFY)
    .description('Name any file of a release that is changed, missing or extra.')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('verify releases/1.0.0', 'verify releases/1.0.0 --reproduce'))
    .perform(async (options, { json }) => {
      const { verify } = await import('../../api/verify.js');
      const { verificationText } = await import('../text/release.js');
      const verification = await verify({ ...options, ...supervision() });
      printResult(verification, json, verificationText);
      if (!verification.passed) process.exitCode = 1;
    });
}
