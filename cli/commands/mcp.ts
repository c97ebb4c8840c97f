import type { Command } from 'commander';
import { MCP } from '../../contract/options/running.js';
import { example } from '../arguments.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('mcp'), MCP)
    .description("Serve one case's tools to an MCP client, over standard input and output.")
    .addHelpText('after', example('mcp testbed --case 3fa94c0d27b1e586'))
    .perform(async (options) => {
      const { mcp } = await import('../../api/mcp.js');
      mcp(options);
    });
}
