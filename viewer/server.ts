import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { InputError } from '../contract/errors.js';
import { dataScript, type Site } from './site.js';

const LOOPBACK = '127.0.0.1';
/** Any port is allowed, since a tunnel may change it. A page that rebinds its own name to loopback fails this. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
const TYPES: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
const HEADERS = {
  'Cache-Control': 'no-store',
  'X-Content-Type-Options': 'nosniff',
  // The data comes as scripts, which another site's page could otherwise load and read.
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Content-Security-Policy': "frame-ancestors 'none'",
};

interface Reply {
  status: number;
  body: string | Uint8Array;
  type?: string | undefined;
}

function liesUnder(url: string, root: string): boolean {
  const start = Buffer.from(url).subarray(0, root.length);
  return start.length === root.length && timingSafeEqual(start, Buffer.from(root));
}

function replyTo({ method, url = '', headers }: IncomingMessage, site: () => Site, root: string): Reply {
  if (!LOOPBACK_HOST.test(headers.host ?? '')) return { status: 403, body: 'This server answers only to localhost.\n' };
  if (method !== 'GET' && method !== 'HEAD') return { status: 405, body: 'This server only reads.\n' };
  if (!liesUnder(url, root)) return { status: 403, body: 'Open the whole address that "faultbed view" printed.\n' };
  // The path is a key into the site's list of files. It never reaches the file system.
  const path = url.replace(/\?.*/, '').slice(root.length) || 'index.html';
  try {
    const make = site().files.get(path);
    return make ? { status: 200, body: make(), type: TYPES[extname(path)] } : { status: 404, body: 'Not found.\n' };
  } catch (error) {
    const { message } = error as Error;
    // A browser does not run a failed script, so the page could not show the reason.
    return path.startsWith('data/')
      ? { status: 200, body: dataScript(message, 'problem'), type: TYPES['.js'] }
      : { status: 500, body: message };
  }
}

export async function serve(site: () => Site, port: number): Promise<{ server: Server; url: string }> {
  // A sandboxed agent shares this machine's loopback, and could find the port by trying each.
  const root = `/${randomBytes(16).toString('hex')}/`;
  const server = createServer((request, response) => {
    const { status, body, type = 'text/plain' } = replyTo(request, site, root);
    response.writeHead(status, { ...HEADERS, 'Content-Type': `${type}; charset=utf-8` }).end(body);
  });
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const reason = code === 'EADDRINUSE' ? 'it is in use' : message;
    throw new InputError(
      `Cannot listen on port ${port}: ${reason}. Choose another --port, or leave it out for any free one.`,
    );
  }
  return { server, url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}${root}` };
}
