import { availableParallelism } from 'node:os';
import PQueue from 'p-queue';
import { InputError } from '../contract/errors.js';
import { instancesOf } from '../contract/system.js';
import { USERS } from '../contract/telemetry.js';
import type { Stage } from '../simulator/stage.js';
import { launch, type Site } from './launch.js';
import { Life } from './life.js';
import { refuseUnfit } from './limits.js';
import { Machine } from './machine.js';
import type { RunClock } from './run-clock.js';

const MAX_INSTANCES = 500;

/** Shared by the runs of this process. */
const booting = new PQueue({ concurrency: Math.max(4, availableParallelism()) });

export interface Fleet {
  users: Life;
  machines: Map<string, Machine>;
}

/**
 * Starts every container of a run, warm and connected. The users' container has a network namespace with nothing but
 * loopback, which the others join. So nothing can reach in or out, and a stopped instance refuses calls at once,
 * where a container with its own address would leave them unanswered.
 */
export async function launchFleet(site: Site, clock: RunClock, stage: Stage): Promise<Fleet> {
  await refuseOversized(site, stage);
  refuseUnfit([stage.system]);
  const users = await booting.add(() => launchUsers(site, clock, stage));
  const machines = new Map<string, Machine>();
  const failures: unknown[] = [];
  const launches = Object.keys(stage.system.components).flatMap((component) =>
    instancesOf(stage.system, component).map((instance) => async () => {
      if (failures.length > 0 || clock.signal.aborted) return null;
      const part = { stage, component, instance };
      const machine = await Machine.launch(site, clock, part, `container:${users.container.id}`).catch((error) => {
        failures.push(error);
      });
      return machine ? { instance, machine } : null;
    }),
  );
  // Every launch is waited for, even after a failure, so that no container is made after the clean-up.
  for (const launched of await booting.addAll(launches))
    if (launched) machines.set(launched.instance, launched.machine);
  clock.signal.throwIfAborted();
  if (failures.length > 0) throw failures[0];
  // Booting takes every core, and a run under way would feel it. Runs of one length that begin together stay in step.
  await booting.onIdle();
  await Promise.all([users.order('connect'), ...[...machines.values()].map((machine) => machine.connect())]);
  return { users, machines };
}

async function launchUsers(site: Site, clock: RunClock, stage: Stage): Promise<Life> {
  clock.signal.throwIfAborted();
  const { container, channel } = await launch(site, USERS, 'none', {});
  const users = new Life('the users', container, channel, null);
  await users.order('prepare', { stage, component: USERS, instance: USERS });
  return users;
}

async function refuseOversized({ engine }: Site, { system }: Stage): Promise<void> {
  const components = Object.values(system.components);
  const instances = components.reduce((sum, { replicas }) => sum + replicas, 0);
  const neededMb = components.reduce((sum, { replicas, memory_mb }) => sum + replicas * memory_mb, 0);
  const engineMb = (await engine.info()).MemTotal / 1024 / 1024;
  if (instances <= MAX_INSTANCES && neededMb < engineMb) return;
  throw new InputError(
    `The system ${system.id} needs ${instances} containers and ${Math.ceil(neededMb)} MiB. A run may have ${MAX_INSTANCES}, and the Docker engine has ${Math.floor(engineMb)} MiB. Choose a smaller system, or use --runtime virtual.`,
  );
}
