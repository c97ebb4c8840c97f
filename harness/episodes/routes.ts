import { timingSafeEqual } from 'node:crypto';
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { z } from 'zod';
import { sha256 } from '../../contract/digest.js';
import { InputError } from '../../contract/errors.js';
import { parseJson } from '../../contract/json-files.js';
import { type Environment, FullError, GoneError } from './environment.js';
import { agentOffer, answerMcp, trainerOffer } from './mcp.js';

const MAX_BODY_BYTES = 2 ** 20;
const ROUTES = 'POST /episodes, /episodes/ID/call and /episodes/ID/finish, and for MCP, /mcp and /episodes/ID/mcp';

const bodyOf = async ({ req }: Context) => parseJson((await req.text()).trim() || '{}', z.unknown(), 'The body');

export function episodeRoutes(environment: Environment, token: string): Hono {
  const wanted = Buffer.from(sha256(token));
  const limit = bodyLimit({
    maxSize: MAX_BODY_BYTES,
    // The rest of the body is not read, so the connection cannot be used again.
    onError: (c) =>
      c.json({ error: `The body is over the limit of ${MAX_BODY_BYTES} bytes.` }, 413, { connection: 'close' }),
  });
  const reset = async ({ req }: Context, request: unknown) => {
    const opening = await environment.reset(request);
    return { ...opening, mcp_url: new URL(`/episodes/${opening.id}/mcp`, req.url).href };
  };
  const app = new Hono();
  // The id is the secret of this route, so an agent never holds the token, with which it could finish and read a label.
  app.all('/episodes/:id/mcp', limit, (c) => answerMcp(c.req.raw, agentOffer(environment, c.req.param('id'))));
  app.use(async (c, next) => {
    const given = /^bearer +(\S+)$/i.exec(c.req.header('authorization') ?? '')?.[1] ?? '';
    if (timingSafeEqual(Buffer.from(sha256(given)), wanted)) return next();
    const error = 'Send the token that "faultbed serve" was given or printed, as "Authorization: Bearer TOKEN".';
    return c.json({ error }, 401, { 'www-authenticate': 'Bearer' });
  }, limit);
  app.post('/episodes', async (c) => c.json(await reset(c, await bodyOf(c))));
  app.post('/episodes/:id/call', async (c) => c.json(await environment.call(c.req.param('id'), await bodyOf(c))));
  app.post('/episodes/:id/finish', async (c) => c.json(await environment.finish(c.req.param('id'), await bodyOf(c))));
  app.all('/mcp', (c) =>
    answerMcp(
      c.req.raw,
      trainerOffer(environment, (request) => reset(c, request)),
    ),
  );
  app.notFound((c) => c.json({ error: `There is no such route. They are: ${ROUTES}.` }, 404));
  app.onError((thrown, c) => {
    const body = { error: thrown.message };
    if (thrown instanceof FullError) return c.json(body, 429, { 'retry-after': '1' });
    return c.json(body, thrown instanceof GoneError ? 404 : thrown instanceof InputError ? 400 : 500);
  });
  return app;
}
