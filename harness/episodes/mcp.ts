import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { IncompleteError, InputError, unknownName } from '../../contract/errors.js';
import { PACKAGE_VERSION } from '../../contract/package.js';
import type { Environment } from './environment.js';
import type { Opening } from './episode.js';
import { callSchema, checkRequest, finishSchema, resetSchema } from './requests.js';

interface Offer {
  tools: Opening['tools'];
  call(name: string, input: Record<string, unknown>): Promise<{ output: string; is_error: boolean }>;
}

/** Answers one request. The server keeps no session, so a client may connect again at any time. */
export function answerMcp(request: Request, { tools, call }: Offer): Promise<Response> {
  const server = () => {
    const mcp = new McpServer({ name: 'faultbed', version: PACKAGE_VERSION });
    mcp.server.registerCapabilities({ tools: {} });
    mcp.server.setRequestHandler('tools/list', () => ({ tools }));
    mcp.server.setRequestHandler('tools/call', async ({ params }) => {
      const { output, is_error } = await call(params.name, params.arguments ?? {});
      return { content: [{ type: 'text', text: output }], isError: is_error };
    });
    return mcp;
  };
  // The tools never change, so no stream is held open to say that they have.
  return createMcpHandler(server, { maxSubscriptions: 0 }).fetch(request);
}

/** What an agent gets: one episode's tools, and no way to finish it or to begin another. */
export function agentOffer(environment: Environment, id: string): Offer {
  return {
    tools: environment.openingOf(id).tools,
    call: (name, input) => environment.call(id, { name, arguments: input }),
  };
}

const episodeId = { id: z.string().describe('The episode, as reset gave it.') };

const TRAINER_TOOLS = Object.entries({
  reset: ['Begins an episode, and gives its id, its prompts and its tools.', resetSchema] as const,
  call: ["Calls one of an episode's tools.", callSchema.extend(episodeId)] as const,
  finish: ['Ends an episode, and gives its reward and its label.', finishSchema.extend(episodeId)] as const,
}).map(([name, [description, schema]]) => ({
  name,
  description,
  inputSchema: z.toJSONSchema(schema) as { type: 'object' },
}));

/** What a trainer gets: the three routes, as tools whose replies are the routes' JSON. */
export function trainerOffer(environment: Environment, reset: (request: unknown) => Promise<unknown>): Offer {
  function act(name: string, input: unknown): Promise<unknown> {
    if (name === 'reset') return reset(input);
    if (name !== 'call' && name !== 'finish')
      throw new InputError(unknownName('tool', name, ['reset', 'call', 'finish']));
    const { id, ...request } = checkRequest(name, z.looseObject(episodeId), input);
    return environment[name](id, request);
  }
  return {
    tools: TRAINER_TOOLS,
    async call(name, input) {
      try {
        return { output: JSON.stringify(await act(name, input)), is_error: false };
      } catch (error) {
        if (!(error instanceof InputError || error instanceof IncompleteError)) throw error;
        return { output: error.message, is_error: true };
      }
    },
  };
}
