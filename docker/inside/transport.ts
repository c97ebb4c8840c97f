import { promisify } from 'node:util';
import {
  Client,
  type ClientDuplexStream,
  credentials,
  Server,
  ServerCredentials,
  type ServerDuplexStream,
  type ServiceError,
} from '@grpc/grpc-js';
import type { Request } from '../../simulator/effects.js';
import type { Reply } from '../../simulator/failures.js';

/**
 * Calls to one peer share one gRPC stream, and are answered in any order. A stream for each call would cost more CPU
 * than the service's own work, and would hide it.
 */
const METHOD = '/faultbed.Instance/Serve';
type Asked = { id: number; request: Request };
type Answered = { id: number; reply: Reply };

const encode = (value: unknown) => Buffer.from(JSON.stringify(value));
const decode = (bytes: Buffer) => JSON.parse(bytes.toString());

const CHANNEL_OPTIONS = {
  'grpc.enable_channelz': 0,
  'grpc.enable_http_proxy': 0,
  // Retrying is the service code's business.
  'grpc.enable_retries': 0,
  // The default grows to two minutes, during which a healed instance would still look down.
  'grpc.initial_reconnect_backoff_ms': 250,
  'grpc.max_reconnect_backoff_ms': 500,
};

export type Handler = (request: Request, answer: (reply: Reply) => void) => void;

/** Serves gRPC on loopback. */
export async function listen(port: number, handle: Handler): Promise<{ port: number; close(): void }> {
  const server = new Server({ 'grpc.enable_channelz': 0 });
  const serve = (stream: ServerDuplexStream<Asked, Answered>) =>
    stream.on('data', ({ id, request }: Asked) =>
      handle(request, (reply) => {
        if (!stream.cancelled) stream.write({ id, reply });
      }),
    );
  server.register(METHOD, serve, encode, decode, 'bidi');
  const bound = await promisify(server.bindAsync).call(server, `127.0.0.1:${port}`, ServerCredentials.createInsecure());
  return { port: bound, close: () => server.forceShutdown() };
}

/** A gRPC channel to one instance. */
export class Peer {
  private readonly client: Client;
  private stream: ClientDuplexStream<Asked, Answered> | null = null;
  private readonly unanswered = new Map<number, (reply: Reply) => void>();
  private calls = 0;

  constructor(port: number) {
    this.client = new Client(`ipv4:127.0.0.1:${port}`, credentials.createInsecure(), CHANNEL_OPTIONS);
  }

  async connect(): Promise<void> {
    await promisify(this.client.waitForReady).call(this.client, Number.POSITIVE_INFINITY);
    this.stream ??= this.open();
  }

  call(request: Request, timeoutUs: number, answer: (reply: Reply) => void): void {
    const id = this.calls++;
    const settle = (reply: Reply) => {
      clearTimeout(timer);
      this.unanswered.delete(id);
      answer(reply);
    };
    // The extra millisecond is for timers that fire early.
    const timer = setTimeout(settle, Math.ceil(timeoutUs / 1000) + 1, 'timeout');
    this.unanswered.set(id, settle);
    this.stream ??= this.open();
    this.stream.write({ id, request });
  }

  close(): void {
    this.client.close();
  }

  private open(): ClientDuplexStream<Asked, Answered> {
    return this.client
      .makeBidiStreamRequest<Asked, Answered>(METHOD, encode, decode)
      .on('data', ({ id, reply }: Answered) => queueMicrotask(() => this.unanswered.get(id)?.(reply)))
      .on('error', ({ details }: ServiceError) => {
        this.stream = null;
        const failure = details.startsWith('No connection established') ? 'refused' : 'reset';
        for (const settle of [...this.unanswered.values()]) settle(failure);
      });
  }
}
