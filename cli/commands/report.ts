import type { Command } from 'commander';
import { example } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';

export default function (program: Command): void {
  program
    .command('report')
    .description('Write a static site of runs: leaderboard, cases, transcripts and testbed. It needs no network.')
    .argument('<runs...>', "the runs' folders, all of one testbed")
    .requiredOption('--out <dir>', 'a new or empty folder, or an earlier report to replace')
    .option('--testbed <dir>', 'where the testbed is, if not at the path that the runs recorded')
    .option('--reveal', 'include the test labels, and the answers and transcripts that would give them away')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('report runs/* --out report', 'report runs/mine --reveal --out private-report'))
    .action(async (runs: string[], { json, ...options }) => {
      const { report } = await import('../../api/report.js');
      const { reportText } = await import('../text/report.js');
      printResult(await report({ runs, ...options, ...supervision() }), json, reportText);
    });
}
