import type { Command } from 'commander';
import { REVIEW, VERDICT } from '../../contract/options/exchange.js';
import { example } from '../arguments.js';
import { printResult } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('review'), { ...REVIEW, verdict: { flags: VERDICT } })
    .description("Enter reviewers' verdicts on collected labels, and show how far they agree.")
    .option('--json', 'print the review as JSON')
    .addHelpText(
      'after',
      example(
        'review suite',
        'review suite --case slow-checkout --reviewer first --cause checkout/pool-too-small',
        'review suite --sheet verdicts.csv',
      ),
    )
    .perform(async ({ verdict = {}, ...options }, { json }, command) => {
      const { case: id, reviewer, cause } = verdict;
      const verdicts = id && reviewer && cause ? [{ ...verdict, case: id, reviewer, cause }] : [];
      if (verdicts.length === 0 && Object.keys(verdict).length > 0)
        command.error('A verdict needs --case, --reviewer and --cause.');
      const { review } = await import('../../api/review.js');
      const { reviewText } = await import('../text/review.js');
      printResult(await review({ ...options, verdicts }), json, reviewText);
    });
}
