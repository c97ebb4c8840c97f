import { setTimeout } from 'node:timers/promises';
import { fetch } from 'undici';
import { IncompleteError, InputError } from '../../contract/errors.js';
import type { Query } from '../../contract/incident.js';
import { dispatcherFor, proxyFor } from '../../contract/proxy.js';
import { BadRow } from '../files/bad-row.js';
import { parseExactly } from '../files/json-documents.js';

const TIMEOUT_MS = 130_000;
const MAX_REPLY_BYTES = 256 * 1024 * 1024;
const MAX_TRIES = 6;
const MAX_WAIT_S = 120;
/** A shorter password could be any word of the evidence, so it is taken only out of errors. */
const MIN_TELLING_SECRET = 12;
const BUSY = [429, 502, 503, 504];
/** How Prometheus, Mimir, Loki and Tempo say that a smaller request would do. */
const TOO_MUCH =
  /too many (?:samples|bytes)|exceed|larger than (?:the )?max|too (?:large|long)|max(?:imum)? number of|limit .*reached/i;

/** The server will not answer so large a request. A caller that cannot ask for less lets this stop the import. */
export class TooMuch extends InputError {}

export class NotFound extends InputError {}

export type Params = Record<string, string | number | bigint>;

/** One server's HTTP API. It is sent one request at a time, and the token goes nowhere else. */
export class Server {
  private readonly headers: Record<string, string> = { accept: 'application/json' };
  private readonly secrets: string[] = [];

  /** `name` begins each error. */
  constructor(
    private readonly name: string,
    private readonly address: URL,
    { token_env, user, tenant }: Query,
    private readonly signal: AbortSignal | undefined,
  ) {
    const token = token_env && process.env[token_env]?.trim();
    if (tenant) this.headers['x-scope-orgid'] = tenant;
    if (!token) return;
    const credential = user ? Buffer.from(`${user}:${token}`).toString('base64') : token;
    this.headers.authorization = `${user ? 'Basic' : 'Bearer'} ${credential}`;
    this.secrets = [credential, token].flatMap((secret) => [
      secret,
      encodeURIComponent(secret),
      JSON.stringify(secret).slice(1, -1),
      secret.replaceAll('/', '\\/'),
    ]);
  }

  async get(path: string, params: Params = {}): Promise<unknown> {
    const url = new URL(this.address);
    url.pathname = url.pathname.replace(/\/+$/, '') + path;
    for (const [name, value] of Object.entries(params)) url.searchParams.set(name, String(value));
    for (let tries = 1; ; tries++) {
      const { status, headers, text } = await this.send(url);
      if (status === 200) return this.parse(this.scrub(text, MIN_TELLING_SECRET), path);
      const said = `${this.name}: the server answered ${status} to ${path}: ${JSON.stringify(this.scrub(text).trim().slice(0, 300))}.`;
      if (status === 401 || status === 403) throw new InputError(`${said} Check "token_env", "user" and "tenant".`);
      if (status === 404) throw new NotFound(`${said} Is the address right, with any prefix of its path?`);
      if (status >= 300 && status < 400) {
        const target = this.scrub(headers.get('location') ?? '').split('?')[0];
        throw new InputError(
          `${this.name}: the server redirects to ${target}, which is not followed. Give the address that answers.`,
        );
      }
      if (!BUSY.includes(status)) {
        if (status === 413 || TOO_MUCH.test(text)) throw new TooMuch(`${said} Narrow the query.`);
        throw status < 500 ? new InputError(said) : new IncompleteError(said);
      }
      const after = headers.get('retry-after') ?? '';
      const askedS = /^\d+$/.test(after) ? Number(after) : (Date.parse(after) - Date.now()) / 1000;
      const waitS = Number.isNaN(askedS) ? 2 ** (tries - 1) : Math.max(0, askedS);
      if (tries === MAX_TRIES || waitS > MAX_WAIT_S)
        throw new IncompleteError(`${said} It stays busy. Try again later.`);
      await setTimeout(waitS * 1000, undefined, { signal: this.signal });
    }
  }

  private async send(url: URL): Promise<{ status: number; headers: Pick<Headers, 'get'>; text: string }> {
    const proxy = proxyFor(this.address.href);
    const signal = AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(this.signal ? [this.signal] : [])]);
    const chunks: Uint8Array[] = [];
    let bytes = 0;
    try {
      const { status, headers, body } = await fetch(url, {
        headers: this.headers,
        redirect: 'manual',
        signal,
        dispatcher: dispatcherFor(proxy),
      });
      for await (const chunk of body ?? []) {
        bytes += chunk.length;
        if (bytes > MAX_REPLY_BYTES) return { status: 413, headers, text: `over ${MAX_REPLY_BYTES} bytes` };
        chunks.push(chunk);
      }
      return { status, headers, text: Buffer.concat(chunks).toString() };
    } catch (error) {
      this.signal?.throwIfAborted();
      const { message, cause } = error as Error & { cause?: NodeJS.ErrnoException };
      const through = proxy && ` through the proxy ${new URL(proxy).host}`;
      throw new IncompleteError(
        `${this.name}: no answer${through} (${this.scrub(cause?.code ?? cause?.message ?? message)}). Is the address right?`,
      );
    }
  }

  private parse(text: string, path: string): unknown {
    try {
      return parseExactly(text);
    } catch (error) {
      if (!(error instanceof BadRow)) throw error;
      throw new InputError(
        `${this.name}: the answer to ${path} is not JSON that can be read (${error.message}). Is this the address of the API, and not of a page?`,
      );
    }
  }

  /** A proxy may log or echo the header. */
  private scrub(text: string, minLength = 1): string {
    return this.secrets.reduce(
      (rest, secret) => (secret.length < minLength ? rest : rest.replaceAll(secret, '[redacted]')),
      text,
    );
  }
}
