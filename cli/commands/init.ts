import type { Command } from 'commander';
import { shellWord } from '../../contract/shell-word.js';
import { example } from '../arguments.js';
import { printResult } from '../terminal.js';

export default function (program: Command): void {
  program
    .command('init')
    .description('Start a catalog of your own, with a working system, fault and spec')
    .argument('<dir>', 'the folder to write')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('init my-catalog', 'generate --catalog my-catalog --spec mine --out testbed'))
    .action(async (dir: string, { json }) => {
      const { initCatalog } = await import('../../api/starters.js');
      const next = [
        `systems check library --catalog ${shellWord(dir)}`,
        `faults check slow-provider --catalog ${shellWord(dir)}`,
        `generate --catalog ${shellWord(dir)} --spec mine --out testbed`,
        `generate --catalog ${shellWord(dir)} --spec mine-platform --out platform-testbed`,
      ];
      printResult(initCatalog(dir), json, ({ files }) =>
        ['Wrote:', ...files, '', 'Next:', ...next.map((command) => `faultbed ${command}`)].join('\n'),
      );
    });
}
