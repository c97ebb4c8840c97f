import { getProxyForUrl } from 'proxy-from-env';
import { Agent, type Dispatcher, ProxyAgent } from 'undici';
import { InputError } from './errors.js';

const LOOPBACK = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;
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

export function dispatcherFor(proxy: string): Dispatcher {
  // Node's own fetch gives up on a reply after five minutes, which a slow or thoughtful model can exceed.
  const dispatcher =
    dispatchers.get(proxy) ??
    (proxy ? new ProxyAgent({ uri: proxy, proxyTunnel: false }) : new Agent()).compose(
      (dispatch) => (options, handler) => dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
    );
  dispatchers.set(proxy, dispatcher);
  return dispatcher;
}
