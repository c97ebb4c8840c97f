import type { Command } from 'commander';
import { example, positiveInteger } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';

const load = () => Promise.all([import('../../api/faults.js'), import('../text/faults.js')]);

export default function (program: Command): void {
  const faults = program
    .command('faults')
    .description('List, start and try catalog faults')
    .addHelpText('after', example('faults list', 'faults check slow-query'));

  faults
    .command('list')
    .description('List the faults')
    .option('--catalog <dir>', 'also list those of your catalog folder')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('faults list --json'))
    .action(async ({ json, ...options }) => {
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
      const next = `faultbed faults check ${id} --catalog ${catalog}`;
      printResult(await newFault(id, catalog), json, ({ files }) => `Wrote ${files[0]}. Edit it, then try it: ${next}`);
    });

  faults
    .command('check')
    .description('Try one fault, or all, over several targets and seeds')
    .argument('[ids...]', 'the faults to try (default: all)')
    .option('--catalog <dir>', 'a folder of your own faults, systems and mechanisms')
    .option('--system <id>', 'the system to try them on (default: shop)')
    .option('--targets <n>', 'the most targets for each fault (default: 3)', positiveInteger)
    .option('--seeds <n>', 'scenarios for each target: easy, medium and hard in turn (default: 3)', positiveInteger)
    .option('--seed <text>', 'gives other scenarios')
    .option('--workers <n>', 'scenarios run at once (default: one for each core)', positiveInteger)
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('faults check slow-disk --catalog examples/catalog'))
    .action(async (ids: string[], { json, ...options }) => {
      const [{ checkFaults }, { faultChecksText }] = await load();
      const checks = await checkFaults({ ...options, faults: ids, ...supervision() });
      printResult(checks, json, faultChecksText);
      if (!checks.every(({ passed }) => passed)) process.exitCode = 1;
    });
}
