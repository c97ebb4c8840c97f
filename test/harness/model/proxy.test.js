import { once } from 'node:events';
import { createServer, request as httpRequest } from 'node:http';
import { beforeEach, expect, test, vi } from 'vitest';
import { proxyFor } from '../../../contract/proxy.js';
import { providerTrials, scriptedProvider } from '../../fixtures/providers.js';

const { attemptWith } = providerTrials();
const NO_RETRIES = { infrastructure_retries: 0 };

beforeEach(() => {
  for (const name of Object.keys(process.env).filter((one) => /_proxy$/i.test(one))) vi.stubEnv(name, '');
});

/** It passes every plain request to the scripted model, whatever host that names, and refuses every tunnel. */
async function proxiedModel(context, tunnelStatus = 403) {
  const { origin, options } = await scriptedProvider(context, 'openai', [{ text: 'none' }]);
  const asked = [];
  const proxy = createServer((request, response) => {
    asked.push([request.url, request.headers['proxy-authorization']]);
    const onward = httpRequest(origin + new URL(request.url).pathname, { method: 'POST' }, (reply) =>
      reply.pipe(response),
    );
    request.pipe(onward);
  }).on('connect', (request, socket) => {
    asked.push(request.url);
    socket.end(`HTTP/1.1 ${tunnelStatus} No\r\n\r\n`);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  context.onTestFinished(() => proxy.close().closeAllConnections());
  return { host: `127.0.0.1:${proxy.address().port}`, asked, options: { ...options, protocol: NO_RETRIES } };
}

test('HTTP_PROXY carries a request, with its login, but none for this machine', async (context) => {
  const { host, asked, options } = await proxiedModel(context);
  vi.stubEnv('HTTP_PROXY', `http://me:word@${host}`);
  expect((await attemptWith(options)).result.status).toBe('answered');
  expect(asked).toEqual([]);
  expect((await attemptWith({ ...options, baseUrl: 'http://model.invalid/v1' })).result.status).toBe('answered');
  expect(asked).toEqual([['http://model.invalid/v1/chat/completions', `Basic ${btoa('me:word')}`]]);
});

test.for(['http://me:word@', ''])(
  'https_proxy=%sHOST is asked for a tunnel, and named if that fails',
  async (start, context) => {
    const { host, asked, options } = await proxiedModel(context);
    vi.stubEnv('https_proxy', start + host);
    const { result } = await attemptWith({ ...options, baseUrl: 'https://model.invalid/v1' });
    expect(asked).toEqual(['model.invalid:443']);
    expect(result.status).toBe('infrastructure');
    expect(result.error).toMatch(new RegExp(`through the proxy ${host}\\).*403`));
  },
);

test('a proxy that wants a login stops the run', async (context) => {
  const { host, options } = await proxiedModel(context, 407);
  vi.stubEnv('HTTPS_PROXY', `http://${host}`);
  await expect(attemptWith({ ...options, baseUrl: 'https://model.invalid/v1' })).rejects.toThrow("proxy's login");
});

test('NO_PROXY is obeyed, and a proxy of another kind is refused', () => {
  vi.stubEnv('ALL_PROXY', 'socks5://127.0.0.1:1080');
  vi.stubEnv('NO_PROXY', '.inside.invalid');
  expect(proxyFor('https://model.inside.invalid/v1')).toBe('');
  expect(() => proxyFor('https://model.invalid/v1')).toThrow('NO_PROXY');
});
