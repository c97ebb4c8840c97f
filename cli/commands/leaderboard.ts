import type { Command } from 'commander';
import { example } from '../arguments.js';
import { scoringOptions } from '../scoring-options.js';
import { printResult, supervision } from '../terminal.js';

export default function (program: Command): void {
  scoringOptions(program.command('leaderboard'))
    .description('Rank runs of one release and protocol, with ties where they cannot be told apart.')
    .argument('<runs...>', "the runs' folders")
    .option('--model <id>', 'only the runs of this model, to compare scaffolds')
    .option('--scaffold <name>', 'only the runs of this scaffold, to compare models')
    .addHelpText('after', example('leaderboard runs/*'))
    .action(async (runs: string[], { json, ...options }) => {
      const { leaderboard } = await import('../../api/leaderboard.js');
      const { leaderboardText } = await import('../text/leaderboard.js');
      printResult(await leaderboard({ runs, ...options, ...supervision() }), json, leaderboardText);
    });
}
