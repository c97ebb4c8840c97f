import type { Command } from 'commander';
import { example, repeatable } from '../arguments.js';
import { printResult } from '../terminal.js';

interface Flags {
  case?: string;
  reviewer?: string;
  cause?: string;
  accept?: string[];
  ruling?: boolean;
  note?: string;
  sheet?: string;
  json?: boolean;
}

export default function (program: Command): void {
  program
    .command('review')
    .description("Enter reviewers' verdicts on collected labels, and show how far they agree.")
    .argument('<testbed>', 'a testbed with collected cases')
    .option('--case <id>', "the case's id, or its source's name for it")
    .option('--reviewer <name>', 'whose verdict it is')
    .option('--cause <id>', 'the cause that they find, or "unsure"')
    .option('--accept <id>', 'another cause that they would count as right; may be repeated', repeatable)
    .option('--ruling', 'settle the label, over the verdicts so far')
    .option('--note <text>', 'their reasons')
    .option(
      '--sheet <file>',
      'a CSV or JSON Lines file with case_id, reviewer, cause_id, and optionally accepted, ruling, note',
    )
    .option('--json', 'print the review as JSON')
    .addHelpText(
      'after',
      example(
        'review suite',
        'review suite --case slow-checkout --reviewer first --cause checkout/pool-too-small',
        'review suite --sheet verdicts.csv',
      ),
    )
    .action(async (testbed: string, { sheet, json, ...flags }: Flags, command: Command) => {
      const { case: id, reviewer, cause } = flags;
      const verdicts = id && reviewer && cause ? [{ ...flags, case: id, reviewer, cause }] : [];
      if (verdicts.length === 0 && Object.keys(flags).length > 0)
        command.error('A verdict needs --case, --reviewer and --cause.');
      const { review } = await import('../../api/review.js');
      const { reviewText } = await import('../text/review.js');
      printResult(await review({ testbed, sheet, verdicts }), json, reviewText);
    });
}
