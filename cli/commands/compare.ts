import type { Command } from 'commander';
import { COMPARE } from '../../contract/options/scoring.js';
import { example } from '../arguments.js';
import { supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';
import { withVerdict } from '../with-verdict.js';

export default function (program: Command): void {
  withVerdict(withOptions(program.command('compare'), COMPARE))
    .description('Compare two runs case by case, and give a verdict for CI.')
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      example(
        'compare runs/old runs/new',
        'compare reference runs/new --gate gate.yaml --markdown "$GITHUB_STEP_SUMMARY"',
      ),
    )
    .perform(async (options, flags) => {
      const { compare } = await import('../../api/compare.js');
      const { reportVerdict } = await import('../verdict.js');
      reportVerdict(await compare({ ...options, ...supervision() }), flags);
    });
}
