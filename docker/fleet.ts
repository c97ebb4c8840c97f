import { availableParallelism } from 'node:os';
import PQueue from 'p-queue';
import { USERS } from '../contract/telemetry.js';
import type { Order } from '../simulator/play.js';
import type { Sample } from '../simulator/recording.js';
import type { Stage } from '../simulator/stage.js';
import type { Addresses } from './addresses.js';
import { launch, type Site } from './launch.js';
import { Life } from './life.js';
import type { Machine } from './machine.js';
import type { RunClock } from './run-clock.js';

/** Shared by the runs of this process. */
const booting = new PQueue({ concurrency: Math.max(4, availableParallelism()) });

/** The containers of one run, warm and connected. */
export interface Fleet {
  users: Life;
  /** Call it once the clock is set. It settles only if the engine fails, or a process dies in a way that no run allows. */
  begin(): Promise<never>;
  obey(order: Order): void;
  /** Call it a little before `timeUs`, and what it gives in the order of the scrapes. */
  scrape(timeUs: number, deadlineUs: number): Promise<() => Sample[]>;
}

/** Starts containers before the run, a few at a time. After a failure it starts no more. */
export async function boot<Booted>(clock: RunClock, launches: (() => Promise<Booted>)[]): Promise<Booted[]> {
  const failure = new AbortController();
  const guarded = launches.map((start) => async () => {
    try {
      failure.signal.throwIfAborted();
      clock.signal.throwIfAborted();
      return await start();
    } catch (error) {
      failure.abort(error);
      throw error;
    }
  });
  return booting.addAll(guarded);
}

/**
 * The users' container has a network namespace with nothing but loopback, which the others join. So nothing can reach
 * in or out, and a stopped instance refuses calls at once, where a container with its own address would leave them
 * unanswered.
 */
export async function launchUsers(site: Site, clock: RunClock): Promise<Life> {
  const { container, channel } = await booting.add(() => {
    clock.signal.throwIfAborted();
    return launch(site, { name: USERS, network: 'none' });
  });
  return new Life('the users', container, channel);
}

/** Makes the machines that a run begins with ready, and its users. */
export async function muster(clock: RunClock, stage: Stage, addresses: Addresses, users: Life, machines: Machine[]) {
  const part = { stage, component: USERS, instance: USERS };
  await boot(clock, [
    () => users.order('prepare', { ...part, ...addresses.contactsOf(part) }),
    ...machines.map((machine) => () => machine.launch()),
  ]);
  // Booting takes every core, and a run under way would feel it. Runs of one length that begin together stay in step.
  await booting.onIdle();
  await Promise.all([users.order('connect'), ...machines.map((machine) => machine.connect())]);
}
