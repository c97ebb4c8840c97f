import type { Command } from 'commander';
import { REPORT } from '../../contract/options/viewing.js';
import { example } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('report'), REPORT)
    .description('Write a static site of runs: leaderboard, cases, transcripts and testbed. It needs no network.')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('report runs/* --out report', 'report runs/mine --reveal --out private-report'))
    .perform(async (options, { json }) => {
      const { report } = await import('../../api/report.js');
      const { reportText } = await import('../text/report.js');
      printResult(await report({ ...options, ...supervision() }), json, reportText);
    });
}
