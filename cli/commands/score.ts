import type { Command } from 'commander';
import { SCORE } from '../../contract/options/scoring.js';
import { example } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('score'), SCORE)
    .description('Score a stored run, with intervals, floors and breakdowns.')
    .option('--details', 'also print the breakdowns by fault, system and runtime, and the confusion table')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('score runs/n-sigma', 'score runs/n-sigma --testbed testbed --json'))
    .perform(async (options, { json, details }) => {
      const { score } = await import('../../api/score.js');
      const { scoreText } = await import('../text/score.js');
      const result = await score({ ...options, ...supervision() });
      printResult(result, json, () => scoreText(result, details));
      if (!result.complete) process.exitCode = 1;
    });
}
