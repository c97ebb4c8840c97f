// The process that serves one case. It is told the case, and ends when its parent lets go of it or dies.
import type { Asked } from './front.js';
import { CaseServer, type Served, type Serving } from './serve-case.js';

export type HostMessage = { served: Served } | { asked: Asked } | { failure: string } | { flushed: true };

let server: CaseServer | undefined;
const tell = (message: HostMessage) => process.send?.(message, () => {});

process.on('message', async (serving: Serving | 'flush') => {
  if (serving === 'flush') return tell({ flushed: true });
  try {
    server = new CaseServer(serving, (asked) => tell({ asked }));
    return tell({ served: await server.start() });
  } catch (error) {
    return tell({ failure: (error as Error).message });
  }
});

process.on('disconnect', async () => {
  await server?.close();
  process.exit();
});

// Ctrl-C reaches the parent too, which then lets go.
process.on('SIGINT', () => {});
