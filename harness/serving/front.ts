import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { TranscriptEvent } from '../../contract/attempt.js';
import { clip } from '../tools/paging.js';
import { type Api, type Query, Refusal, type Reply, Unsupported } from './api.js';
import { deadlineIn } from './deadline.js';

const LARGEST_BODY_BYTES = 1 << 20;
/** Any other name may be a web page's, made to point at loopback. */
const OWN_HOST = /^(127\.0\.0\.1|localhost|host\.docker\.internal)(:\d+)?$/;

/** One query that counts. */
export interface Asked {
  event: TranscriptEvent;
  /** What was missing, if the fault was ours. */
  unsupported?: string | undefined;
}

async function queryOf(request: IncomingMessage): Promise<Query> {
  const { method = 'GET', url = '/', headers } = request;
  if (!OWN_HOST.test(headers.host ?? '')) throw new Refusal(403, 'ask for this server as 127.0.0.1 or localhost');
  const { pathname, searchParams: params } = new URL(`http://localhost${url.replace(/^\/*/, '/')}`);
  let bytes = 0;
  async function* bounded() {
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      bytes += chunk.length;
      if (bytes > LARGEST_BODY_BYTES) throw new Refusal(413, `the body is over ${LARGEST_BODY_BYTES} bytes`);
      yield chunk;
    }
  }
  const body = await buffer(bounded());
  if (headers['content-type']?.startsWith('application/x-www-form-urlencoded'))
    for (const [name, value] of new URLSearchParams(`${body}`)) params.append(name, value);
  return { method, path: pathname, params, accept: headers.accept ?? '', body, deadline: deadlineIn() };
}

/** Stands before the APIs of one case. It counts their queries, and tells of each. */
export class Front {
  private readonly servers: Server[] = [];

  constructor(
    private readonly count?: () => Promise<Refusal | undefined>,
    private readonly onAsked?: (asked: Asked) => void,
  ) {}

  /** Gives the port on loopback. With `socketFor`, it also listens on a socket that a sandbox can reach. */
  async listen(name: string, api: Api, socketFor?: (port: number) => string): Promise<number> {
    const listener: RequestListener = async (request, response) => {
      const { status, type, text } = await this.reply(name, api, request);
      response.writeHead(status, { 'content-type': type, 'x-content-type-options': 'nosniff' }).end(text);
    };
    const start = async (address: object) => {
      const server = createServer({ keepAliveTimeout: 0 }, listener).listen(address);
      this.servers.push(server);
      await once(server, 'listening');
      return server.address() as AddressInfo;
    };
    const { port } = await start({ host: '127.0.0.1', port: 0 });
    if (socketFor) await start({ path: socketFor(port) });
    return port;
  }

  close(): void {
    for (const server of this.servers) server.close().closeAllConnections();
  }

  private async reply(name: string, api: Api, request: IncomingMessage): Promise<Reply> {
    let query: Query | undefined;
    let reply: Reply;
    let unsupported: string | undefined;
    const path = () => ({ path: query?.path ?? '' });
    try {
      query = await queryOf(request);
      reply = await api.answer(query);
    } catch (error) {
      const refusal = error instanceof Refusal ? error : new Unsupported(`this query (${(error as Error).message})`);
      if (refusal instanceof Unsupported) unsupported = `${name}: ${refusal.missing}`;
      reply = api.refuse(refusal, path());
    }
    if (reply.free) return reply;
    const overLimit = await this.count?.();
    if (overLimit) return api.refuse(overLimit, path());
    const params = Array.from(query?.params.keys() ?? [], (key) => [
      key,
      clip(`${query?.params.getAll(key).join('\n')}`),
    ]);
    const input = { method: request.method, ...path(), ...Object.fromEntries(params) };
    const failed = reply.status >= 400 && { is_error: true };
    const event = {
      type: 'tool',
      time: new Date().toISOString(),
      name,
      input,
      output: clip(reply.text),
      ...failed,
    } as const;
    this.onAsked?.({ event, unsupported });
    return reply;
  }
}
