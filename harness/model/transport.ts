import { getProxyForUrl } from 'proxy-from-env';
import { Agent, type Dispatcher, ProxyAgent, fetch as undiciFetch } from 'undici';
import { InputError } from '../../contract/errors.js';

const LOOPBACK = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;
const LONGEST_ERROR_BYTES = 1 << 16;
const dispatchers = new Map<string, Dispatcher>();

/** The proxy that the usual variables give for an address, or '' for none. No proxy could reach our own loopback. */
export function proxyFor(url: string): string {
  const proxy = LOOPBACK.test(new URL(url).hostname) ? '' : getProxyForUrl(url);
  if (proxy && !(/^https?:/i.test(proxy) && URL.canParse(proxy))) {
    throw new InputError(
      `The proxy for ${url} is not an http:// or https:// address. Set HTTPS_PROXY to one, or list the host in NO_PROXY.`,
    );
  }
  // A proxy that was given with no scheme speaks plain HTTP, whatever it is asked to reach.
  const bare = proxy.replace(/^https:\/\//, '');
  return bare !== proxy && Object.values(process.env).includes(bare) ? `http://${bare}` : proxy;
}

function dispatcherFor(proxy: string): Dispatcher {
  // Node's own fetch gives up on a reply after five minutes, which a slow or thoughtful model can exceed.
  const dispatcher =
    dispatchers.get(proxy) ??
    (proxy ? new ProxyAgent({ uri: proxy, proxyTunnel: false }) : new Agent()).compose(
      (dispatch) => (options, handler) => dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
    );
  dispatchers.set(proxy, dispatcher);
  return dispatcher;
}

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
