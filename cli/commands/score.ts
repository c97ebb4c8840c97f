import type { Command } from 'commander';
import { example } from '../arguments.js';
import { scoringOptions } from '../scoring-options.js';
import { printResult, supervision } from '../terminal.js';

export default function (program: Command): void {
  scoringOptions(program.command('score'))
    .description('Score a stored run, with intervals, floors and breakdowns.')
    .argument('<run>', "the run's folder")
    .option('--details', 'also print the breakdowns by fault, system and runtime, and the confusion table')
    .option('--no-citations', "skip checking the answers' citations, which reads the evidence")
    .addHelpText('after', example('score runs/n-sigma', 'score runs/n-sigma --testbed testbed --json'))
    .action(async (run: string, { json, details, ...options }) => {
      const { score } = await import('../../api/score.js');
      const { scoreText } = await import('../text/score.js');
      const result = await score({ run, ...options, ...supervision() });
      printResult(result, json, () => scoreText(result, details));
      if (!result.complete) process.exitCode = 1;
    });
}
