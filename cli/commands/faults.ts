import type { Command } from 'commander';
import { CHECK_FAULTS, LIST_FAULTS } from '../../contract/options/catalog.js';
import { shellWord } from '../../contract/shell-word.js';
import { example } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';

const load = () => Promise.all([import('../../api/faults.js'), import('../text/faults.js')]);

export default function (program: Command): void {
  const faults = program
    .command('faults')
    .description('List, start and try catalog faults')
    .addHelpText('after', example('faults list', 'faults check slow-query'));

  withOptions(faults.command('list'), LIST_FAULTS)
    .description('List the faults')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('faults list --json'))
    .perform(async (options, { json }) => {
      const [{ listFaults }, { faultListText }] = await load();
      printResult(await listFaults(options), json, faultListText);
    });

  faults
    .command('new')
    .description('Write a working fault to edit into your own')
    .argument('<id>', "the fault's id, such as slow-disk")
    .option('--catalog <dir>', 'the catalog folder to add it to', '.')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('faults new slow-broker --catalog my-catalog'))
    .action(async (id: string, { json, catalog }) => {
      const { newFault } = await import('../../api/starters.js');
      const next = `faultbed faults check ${id} --catalog ${shellWord(catalog)}`;
      printResult(await newFault(id, catalog), json, ({ files }) => `Wrote ${files[0]}. Edit it, then try it: ${next}`);
    });

  withOptions(faults.command('check'), CHECK_FAULTS)
    .description('Try one fault, or all, over several targets and seeds')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('faults check slow-disk --catalog examples/catalog'))
    .perform(async (options, { json }) => {
      const [{ checkFaults }, { faultChecksText }] = await load();
      const checks = await checkFaults({ ...options, ...supervision() });
      printResult(checks, json, faultChecksText);
      if (!checks.every(({ passed }) => passed)) process.exitCode = 1;
    });
}
