import type { Command } from 'commander';
import { example } from '../arguments.js';
import { withAuditOptions } from '../audit-options.js';
import { printResult, supervision } from '../terminal.js';

export default function (program: Command): void {
  withAuditOptions(program.command('audit'))
    .description('Test the benchmark itself, for broken files, leaks, shortcuts and secrets.')
    .argument('<testbed>', 'a testbed or a release, with its hidden half')
    .option('--json', 'print the report as JSON')
    .addHelpText('after', example('audit testbed', 'audit testbed --runs runs/n-sigma runs/mine'))
    .action(async (testbed: string, flags) => {
      const { audit } = await import('../../api/audit.js');
      const { auditText } = await import('../text/audit.js');
      const report = await audit({ ...flags, testbed, ...supervision() });
      printResult(report, flags.json, auditText);
      if (!report.passed) process.exitCode = 1;
    });
}
