import { promisify } from 'node:util';
import {
  Client,
  credentials,
  Server,
  ServerCredentials,
  type ServerUnaryCall,
  type ServiceError,
  type sendUnaryData,
  status,
} from '@grpc/grpc-js';
import type { Request } from '../../simulator/effects.js';
import { FAILURES, type Failure, failed, type Reply } from '../../simulator/failures.js';

const METHOD = '/faultbed.Instance/Serve';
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

/** Serves gRPC on loopback. A failure travels as its status code, with its name as the details. */
export async function listen(port: number, handle: Handler): Promise<{ port: number; close(): void }> {
  const server = new Server({ 'grpc.enable_channelz': 0 });
  const serve = ({ request }: ServerUnaryCall<Request, Reply>, send: sendUnaryData<Reply>) =>
    handle(request, (reply) => {
      if (failed(reply)) send({ code: status[FAILURES[reply].code as keyof typeof status], details: reply });
      else send(null, reply);
    });
  server.register(METHOD, serve, encode, decode, 'unary');
  const bound = await promisify(server.bindAsync).call(server, `127.0.0.1:${port}`, ServerCredentials.createInsecure());
  return { port: bound, close: () => server.forceShutdown() };
}

/** A gRPC channel to one instance. */
export class Peer {
  private readonly client: Client;

  constructor(port: number) {
    this.client = new Client(`ipv4:127.0.0.1:${port}`, credentials.createInsecure(), CHANNEL_OPTIONS);
  }

  connect(): Promise<void> {
    return promisify(this.client.waitForReady).call(this.client, Number.POSITIVE_INFINITY);
  }

  call(request: Request, timeoutUs: number, answer: (reply: Reply) => void): void {
    // The extra millisecond is for timers that fire early.
    const deadline = Date.now() + Math.ceil(timeoutUs / 1000) + 1;
    this.client.makeUnaryRequest<Request, Reply>(METHOD, encode, decode, request, { deadline }, (error, reply) =>
      answer(error ? failureOf(error) : (reply ?? 'ok')),
    );
  }

  close(): void {
    this.client.close();
  }
}

function failureOf({ code, details }: ServiceError): Failure {
  if (Object.hasOwn(FAILURES, details)) return details as Failure;
  if (code === status.DEADLINE_EXCEEDED) return 'timeout';
  return details.startsWith('No connection established') ? 'refused' : 'reset';
}
