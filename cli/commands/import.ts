import { type Command, Option } from 'commander';
import type { ImportOptions } from '../../api/import.js';
import { example, positiveNumber } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';

export default function (program: Command): void {
  program
    .command('import')
    .description('Make a testbed of recorded incidents, or add them to an unfrozen one.')
    .argument('<path>', "an incident's YAML file, or the folder of a public set")
    .addOption(
      new Option('--format <name>', 'what is at the path')
        .choices(['petshop', 'nezha', 'rcaeval', 'incident'])
        .makeOptionMandatory(),
    )
    .requiredOption('--out <testbed>', 'a new folder, or an unfrozen testbed')
    .addOption(
      new Option('--partition <name>', 'put every new case in one partition').choices([
        'train',
        'validation',
        'test',
        'holdout',
      ]),
    )
    .option('--time-zone <zone>', 'the zone of times that state none, such as UTC or Europe/Berlin')
    .option('--seed <secret>', 'make ids and the split repeatable (default: random)')
    .option('--replace', 'replace a case that was imported before and has changed')
    .option('--max-file-mb <size>', "sample a case's logs or traces if they are larger (default: 500)", positiveNumber)
    .option('--json', 'print the summary as JSON')
    .addHelpText(
      'after',
      example(
        'import outage/incident.yaml --format incident --out suite',
        'import petshop/low_traffic --format petshop --out petshop-bed',
      ),
    )
    .action(async (path: string, { json, ...options }: Omit<ImportOptions, 'path'> & { json?: boolean }) => {
      const [{ importCases }, { importText }] = await Promise.all([
        import('../../api/import.js'),
        import('../text/import.js'),
      ]);
      printResult(await importCases({ path, ...options, ...supervision() }), json, importText);
    });
}
