import { once } from 'node:events';
import type { Command } from 'commander';
import { VIEW } from '../../contract/options/viewing.js';
import { example } from '../arguments.js';
import { interruption, printResult, supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('view'), VIEW)
    .description('Serve the report of a testbed and its runs on loopback, and follow the runs as they go.')
    .option('--json', 'print the address as JSON')
    .addHelpText('after', example('view testbed', 'view testbed runs/* --reveal --port 8080'))
    .perform(async (options, { json }) => {
      const { view } = await import('../../api/view.js');
      const { url } = await view({ ...options, ...supervision() });
      printResult({ url }, json, () => `Open ${url}\nCtrl-C stops the server.`);
      await once(interruption, 'abort');
      interruption.throwIfAborted();
    });
}
