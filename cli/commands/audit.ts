import type { Command } from 'commander';
import { AUDIT } from '../../contract/options/releasing.js';
import { example } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('audit'), AUDIT)
    .description('Test the benchmark itself, for broken files, leaks, shortcuts and secrets.')
    .option('--json', 'print the report as JSON')
    .addHelpText('after', example('audit testbed', 'audit testbed --runs runs/n-sigma runs/mine'))
    .perform(async (options, { json }) => {
      const { audit } = await import('../../api/audit.js');
      const { auditText } = await import('../text/audit.js');
      const report = await audit({ ...options, ...supervision() });
      printResult(report, json, auditText);
      if (!report.passed) process.exitCode = 1;
    });
}
