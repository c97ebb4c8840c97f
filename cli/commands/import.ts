import type { Command } from 'commander';
import { IMPORT } from '../../contract/options/exchange.js';
import { example } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('import'), IMPORT)
    .description('Make a testbed of recorded incidents, or add them to an unfrozen one.')
    .option('--json', 'print the summary as JSON')
    .addHelpText(
      'after',
      example(
        'import outage/incident.yaml --format incident --out suite',
        'import petshop/low_traffic --format petshop --out petshop-bed',
      ),
    )
    .perform(async (options, { json }) => {
      const [{ importCases }, { importText }] = await Promise.all([
        import('../../api/import.js'),
        import('../text/import.js'),
      ]);
      printResult(await importCases({ ...options, ...supervision() }), json, importText);
    });
}
