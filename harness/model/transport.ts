import { fetch as undiciFetch } from 'undici';
import { dispatcherFor } from '../../contract/proxy.js';

const LONGEST_ERROR_BYTES = 1 << 16;

export interface ServerReply {
  status: number;
  headers: Headers;
  text: string;
}

/** Carries one request, and keeps what the server said: the packages pass on only the errors whose form they know. */
export class Transport {
  last: ServerReply | undefined;

  constructor(
    private readonly proxy: string,
    private bytesLeft: number,
  ) {}

  get overflowed(): boolean {
    return this.bytesLeft < 0;
  }

  readonly fetch = (async (url: string, init: object) => {
    this.last = undefined;
    const { ok, status, headers, body } = await undiciFetch(url, { ...init, dispatcher: dispatcherFor(this.proxy) });
    const chunks: Uint8Array[] = [];
    let errorBytes = 0;
    for await (const chunk of body ?? []) {
      chunks.push(chunk);
      if (ok) this.bytesLeft -= chunk.length;
      else errorBytes += chunk.length;
      if (this.overflowed) throw new RangeError('The reply is too long.');
      if (errorBytes > LONGEST_ERROR_BYTES) break;
    }
    this.last = { status, headers: new Headers([...headers]), text: Buffer.concat(chunks).toString() };
    return new Response(this.last.text || null, this.last);
  }) as typeof fetch;
}
