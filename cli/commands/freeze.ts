import type { Command } from 'commander';
import { example, positiveInteger } from '../arguments.js';
import { withAuditOptions } from '../audit-options.js';
import { printResult, supervision } from '../terminal.js';

export default function (program: Command): void {
  const command = program
    .command('freeze')
    .description('Audit a testbed and copy it as a release, with a manifest and a benchmark card.')
    .argument('<testbed>', 'the testbed, with its hidden half')
    .requiredOption('--release <version>', 'a semantic version, such as 1.0.0')
    .requiredOption('--out <release>', 'a new folder')
    .option('--previous <release>', 'the release before, whose history is carried on (default: the one revised)')
    .option('--json', 'print the result as JSON')
    .optionsGroup("The card (default: the spec's stewardship):")
    .option('--owner <name>', 'who answers for the release')
    .option('--review-date <yyyy-mm-dd>', 'when it is next reviewed (default: in a year)')
    .option('--submission-limit <n>', 'scored test runs allowed to one agent (default: 3)', positiveInteger)
    .option('--retirement <rule>', 'when the release is to be retired')
    .optionsGroup('The audit:');
  withAuditOptions(command)
    .addHelpText(
      'after',
      example(
        'freeze testbed --release 1.0.0 --out releases/1.0.0',
        'freeze next --release 2.0.0 --previous releases/1.0.0 --out releases/2.0.0',
      ),
    )
    .action(async (testbed: string, flags) => {
      const { freeze } = await import('../../api/freeze.js');
      const { frozenText } = await import('../text/release.js');
      const { owner, reviewDate, submissionLimit, retirement } = flags;
      const stewardship = { owner, review_date: reviewDate, submission_limit: submissionLimit, retirement };
      printResult(await freeze({ ...flags, testbed, stewardship, ...supervision() }), flags.json, frozenText);
    });
}
