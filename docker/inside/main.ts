import { createInterface } from 'node:readline';
import type { Order } from '../protocol.js';
import { report } from './host.js';
import { Service } from './service.js';

const service = new Service();
const orders = createInterface({ input: process.stdin });

async function obey(line: string): Promise<void> {
  const { id, name, argument }: Order = JSON.parse(line);
  report([{ id, answer: await service[name](argument as never) }]);
}

// The first line is no order: the engine may pass on the body of the request to attach.
orders.once('line', () => orders.on('line', obey));
// Input ends if the coordinator dies, and a run that nobody steers should use no CPU.
orders.on('close', () => process.exit(0));
// Node would begin by quoting the line at fault, which in a bundle can be very long.
process.on('uncaughtException', (error) => {
  console.error(error);
  process.exit(1);
});
