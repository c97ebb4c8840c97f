import type { Request } from '../../simulator/effects.js';
import { Meters } from './meters.js';
import { listen, Peer } from './transport.js';

const CALLS = 12;
const TIMEOUT_US = 60_000_000;

/** A process's first calls and first scrape compile the code behind them. These take that cost before the run does. */
export async function warmUp(): Promise<void> {
  const server = await listen(0, (_request, answer) => answer('ok'));
  const self = new Peer(server.port);
  for (let trace = 0; trace < CALLS; trace++) {
    await new Promise((resolve) => self.call({ trace } as Request, TIMEOUT_US, resolve));
  }
  self.close();
  server.close();
  await new Meters().scrape({ outbound: 0 });
}
