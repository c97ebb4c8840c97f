import type { Command } from 'commander';
import { example, positiveInteger } from '../arguments.js';

export default function (program: Command): void {
  program
    .command('mcp')
    .description("Serve one case's tools to an MCP client, over standard input and output.")
    .argument('[path]', "a case's folder or, with --case, a testbed", '.')
    .option('--case <id>', "one of the testbed's cases")
    .option('--log <file>', 'add each call to this file, as JSON Lines')
    .option('--max-tool-calls <n>', 'refuse calls beyond this many', positiveInteger)
    .addHelpText('after', example('mcp testbed --case 3fa94c0d27b1e586'))
    .action(async (path: string, flags) => {
      const { mcp } = await import('../../api/mcp.js');
      mcp({ ...flags, path });
    });
}
