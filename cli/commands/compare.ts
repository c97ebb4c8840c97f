import type { Command } from 'commander';
import { example } from '../arguments.js';
import { gateOptions, scoringOptions } from '../scoring-options.js';
import { supervision } from '../terminal.js';

export default function (program: Command): void {
  gateOptions(scoringOptions(program.command('compare')))
    .description('Compare two runs case by case, and give a verdict for CI.')
    .argument('<run-a>', 'the reference run')
    .argument('<run-b>', 'the run under test; the difference is B minus A')
    .addHelpText(
      'after',
      example(
        'compare runs/old runs/new',
        'compare reference runs/new --gate gate.yaml --markdown "$GITHUB_STEP_SUMMARY"',
      ),
    )
    .action(async (a: string, b: string, options) => {
      const { compare } = await import('../../api/compare.js');
      const { reportVerdict } = await import('../verdict.js');
      reportVerdict(await compare({ a, b, ...options, ...supervision() }), options);
    });
}
