import type { Command } from 'commander';
import { LEADERBOARD } from '../../contract/options/scoring.js';
import { example } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('leaderboard'), LEADERBOARD)
    .description('Rank runs of one release and protocol, with ties where they cannot be told apart.')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('leaderboard runs/*'))
    .perform(async (options, { json }) => {
      const { leaderboard } = await import('../../api/leaderboard.js');
      const { leaderboardText } = await import('../text/leaderboard.js');
      printResult(await leaderboard({ ...options, ...supervision() }), json, leaderboardText);
    });
}
