import type { Addresses } from './addresses.js';
import type { Site } from './launch.js';
import type { Life } from './life.js';
import type { RunClock } from './run-clock.js';

/** What the machines of one run share. */
export interface Yard {
  site: Site;
  clock: RunClock;
  addresses: Addresses;
  /** The network namespace that they join. */
  network: string;
  /** Ends the run, by rejecting `failed`. */
  fail(error: unknown): void;
  failed: Promise<never>;
}

export function yardOf(site: Site, clock: RunClock, addresses: Addresses, users: Life): Yard {
  let fail: Yard['fail'] = () => {};
  const failed = new Promise<never>((_, reject) => {
    fail = reject;
  });
  // A run that ends before it has begun never waits for it.
  failed.catch(() => {});
  return { site, clock, addresses, network: `container:${users.container.id}`, fail, failed };
}
