// Runs in a sandbox that has a loopback of its own, and passes each port's connections out.
// Usage: node relay.mjs FOLDER|HOST PORT… It prints a line when it is ready.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';

const [outside, ...ports] = process.argv.slice(2);
for (const port of ports.map(Number)) {
  const address = outside.startsWith('/') ? { path: `${outside}/${port}.sock` } : { host: outside, port };
  const server = createServer((client) => pipeline(client, connect(address), client, () => {}));
  await once(server.listen(port, '127.0.0.1'), 'listening');
}
console.log('ready');
