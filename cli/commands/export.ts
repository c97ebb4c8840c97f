import { type Command, Option } from 'commander';
import type { ExportOptions } from '../../api/export.js';
import { example, repeatable } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';

type Flags = Omit<ExportOptions, 'testbed' | 'cases'> & { case?: string[]; json?: boolean };

export default function (program: Command): void {
  program
    .command('export')
    .description("Write a testbed's cases in another tool's format.")
    .argument('<testbed>', 'a testbed or a release')
    .addOption(
      new Option('--format <name>', 'the tool to write for')
        .choices(['rcaeval', 'otlp', 'inspect', 'huggingface'])
        .makeOptionMandatory(),
    )
    .requiredOption('--out <dir>', 'a new or empty folder')
    .addOption(
      new Option('--partition <name>', 'only this partition (default: all but the holdout)').choices([
        'train',
        'validation',
        'test',
        'holdout',
      ]),
    )
    .option('--case <id>', 'only this case; may be repeated', repeatable)
    .option('--test-labels', 'include the labels of test cases, which are withheld otherwise')
    .option('--ending-now', 'otlp: move the times so that each case ends now')
    .option('--json', 'print the summary as JSON')
    .addHelpText(
      'after',
      example(
        'export testbed --format huggingface --out dataset',
        'export testbed --format inspect --test-labels --out task',
      ),
    )
    .action(async (testbed: string, { json, case: cases, ...options }: Flags) => {
      const { exportCases } = await import('../../api/export.js');
      const { exportText } = await import('../text/export.js');
      printResult(await exportCases({ testbed, cases, ...options, ...supervision() }), json, exportText);
    });
}
