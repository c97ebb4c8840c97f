import { once } from 'node:events';
import type { Command } from 'commander';
import { example, positiveInteger } from '../arguments.js';
import { interruption, printResult, supervision } from '../terminal.js';

export default function (program: Command): void {
  program
    .command('view')
    .description('Serve the report of a testbed and its runs on loopback, and follow the runs as they go.')
    .argument('<testbed>', "the testbed's folder")
    .argument('[runs...]', "the runs' folders")
    .option('--port <number>', 'the port to listen on (default: any free one)', positiveInteger)
    .option('--reveal', 'include the test labels, and the answers and transcripts that would give them away')
    .option('--json', 'print the address as JSON')
    .addHelpText('after', example('view testbed', 'view testbed runs/* --reveal --port 8080'))
    .action(async (testbed: string, runs: string[], { json, ...options }) => {
      const { view } = await import('../../api/view.js');
      const { url } = await view({ testbed, runs, ...options, ...supervision() });
      printResult({ url }, json, () => `Open ${url}\nCtrl-C stops the server.`);
      await once(interruption, 'abort');
      interruption.throwIfAborted();
    });
}
