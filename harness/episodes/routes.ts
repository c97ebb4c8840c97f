import { timingSafeEqual } from 'node:crypto';
import { type Context, Hono } from 'hono';
import { z } from 'zod';
import { sha256 } from '../../contract/digest.js';
import { InputError } from '../../contract/errors.js';
import { parseJson } from '../../contract/json-files.js';
import { type Environment, FullError, GoneError } from './environment.js';
import { agentOffer, answerMcp, trainerOffer } from './mcp.js';

const MAX_BODY_BYTES = 2 ** 20;
const ROUTES = 'POST /episodes, /episodes/ID/call and /episodes/ID/finish, and for MCP, /mcp and /episodes/ID/mcp';

class TooLargeError extends InputError {}

/** What is past the limit is read and dropped, or a client that is still sending would see only a broken pipe. */
async function textOf({ req }: Context): Promise<string> {
  const kept: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of req.raw.body ?? []) {
    bytes += chunk.length;
    if (bytes <= MAX_BODY_BYTES) kept.push(chunk);
  }
  if (bytes > MAX_BODY_BYTES) throw new TooLargeError(`The body is over the limit of ${MAX_BODY_BYTES} bytes.`);
  return Buffer.concat(kept).toString().trim();
}

const bodyOf = async (c: Context) => parseJson((await textOf(c)) || '{}', z.unknown(), 'The body');

async function overMcp(c: Context, offer: Parameters<typeof answerMcp>[1]): Promise<Response> {
  const { url, method, headers, signal } = c.req.raw;
  return answerMcp(new Request(url, { method, headers, signal, body: (await textOf(c)) || null }), offer);
}

export function episodeRoutes(environment: Environment, token: string): Hono {
  const wanted = Buffer.from(sha256(token));
  const reset = async ({ req }: Context, request: unknown) => {
    const { signal } = req.raw;
    const opening = await environment.reset(request);
    // The client has stopped waiting, so nobody could finish this one.
    if (signal.aborted) await environment.drop(opening.id);
    return { ...opening, mcp_url: new URL(`/episodes/${opening.id}/mcp`, req.url).href };
  };
  const app = new Hono();
  // The id is the secret of this route, so an agent never holds the token, with which it could finish and read a label.
  app.all('/episodes/:id/mcp', (c) => overMcp(c, agentOffer(environment, c.req.param('id'))));
  app.use(async (c, next) => {
    const given = /^bearer +(\S+)$/i.exec(c.req.header('authorization') ?? '')?.[1] ?? '';
    if (timingSafeEqual(Buffer.from(sha256(given)), wanted)) return next();
    const error = 'Send the token that "faultbed serve" was given or printed, as "Authorization: Bearer TOKEN".';
    return c.json({ error }, 401, { 'www-authenticate': 'Bearer' });
  });
  app.post('/episodes', async (c) => c.json(await reset(c, await bodyOf(c))));
  app.post('/episodes/:id/call', async (c) => c.json(await environment.call(c.req.param('id'), await bodyOf(c))));
  app.post('/episodes/:id/finish', async (c) => c.json(await environment.finish(c.req.param('id'), await bodyOf(c))));
  app.all('/mcp', (c) =>
    overMcp(
      c,
      trainerOffer(environment, (request) => reset(c, request)),
    ),
  );
  app.notFound((c) => c.json({ error: `There is no such route. They are: ${ROUTES}.` }, 404));
  app.onError((thrown, c) => {
    const body = { error: thrown.message };
    if (thrown instanceof TooLargeError) return c.json(body, 413);
    if (thrown instanceof FullError) return c.json(body, 429, { 'retry-after': '1' });
    return c.json(body, thrown instanceof GoneError ? 404 : thrown instanceof InputError ? 400 : 500);
  });
  return app;
}
