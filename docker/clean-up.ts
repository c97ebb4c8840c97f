import type Dockerode from 'dockerode';
import { ownerState } from '../jobs/owner.js';
import { ignoreGone } from './engine.js';

export const OWNER_LABEL = 'faultbed.owner';
export const RUN_LABEL = 'faultbed.run';
export const NODE_LABEL = 'faultbed.node';

/** Removes the containers of one run, whatever state they are in. A run makes no network or volume. */
export async function removeRun(engine: Dockerode, runId: string): Promise<void> {
  await remove(engine, await engine.listContainers({ all: true, filters: { label: [`${RUN_LABEL}=${runId}`] } }));
}

/** Removes the containers whose owner has died, and says how many there were. */
export async function sweep(engine: Dockerode): Promise<number> {
  const containers = await engine.listContainers({ all: true, filters: { label: [OWNER_LABEL] } });
  const orphans = containers.filter(({ Labels }) => ownerState(Labels[OWNER_LABEL] ?? '') === 'dead');
  await remove(engine, orphans);
  return orphans.length;
}

/** Nodes go last, since a cgroup cannot be removed while it has others in it. */
async function remove(engine: Dockerode, containers: Dockerode.ContainerInfo[]): Promise<void> {
  for (const nodes of [false, true]) {
    const some = containers.filter(({ Labels }) => NODE_LABEL in Labels === nodes);
    await Promise.all(some.map(({ Id }) => engine.getContainer(Id).remove({ force: true }).catch(ignoreGone)));
  }
}
