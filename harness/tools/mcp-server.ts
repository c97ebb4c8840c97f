import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { PACKAGE_VERSION } from '../../contract/package.js';
import type { Task } from '../../contract/task.js';
import { LIVE_TOOLS } from '../live/live-tools.js';
import { SUBMIT, toolListOf } from './tool-list.js';
import type { ToolEvent } from './toolbox.js';

const INSTRUCTIONS = 'The telemetry of one incident. Begin with describe_case, and finish with submit.';

/** Serves the tools on standard input and output, until the client closes them. */
export function serveTools(
  task: Task,
  call: (name: string, input: unknown) => Pick<ToolEvent, 'output' | 'is_error'>,
): void {
  const tools = toolListOf(task).map((tool) => ({
    ...tool,
    annotations: {
      readOnlyHint: ![SUBMIT, ...LIVE_TOOLS].some(({ name }) => name === tool.name),
      destructiveHint: false,
      openWorldHint: false,
    },
  }));
  serveStdio(() => {
    const identity = { name: 'faultbed', version: PACKAGE_VERSION };
    const mcp = new McpServer(identity, { instructions: INSTRUCTIONS });
    // The SDK's own registry would refuse a bad call before the toolbox had counted and logged it.
    mcp.server.registerCapabilities({ tools: {} });
    mcp.server.setRequestHandler('tools/list', () => ({ tools }));
    mcp.server.setRequestHandler('tools/call', ({ params }) => {
      const { output, is_error = false } = call(params.name, params.arguments);
      return { content: [{ type: 'text', text: output }], isError: is_error };
    });
    return mcp;
  });
}
