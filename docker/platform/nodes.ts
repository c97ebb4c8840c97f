import type Dockerode from 'dockerode';
import { IncompleteError } from '../../contract/errors.js';
import { layoutOf } from '../../contract/layout.js';
import type { Platform } from '../../contract/platform.js';
import type { Component, System } from '../../contract/system.js';
import { boot } from '../fleet.js';
import { launch, type Site } from '../launch.js';
import { type CpuLimits, cpuLimits, memoryLimits, NO_QUOTA } from '../resources.js';
import type { RunClock } from '../run-clock.js';

/**
 * A modelled node serves work in the order that it comes, so a job's long slices crowd out short requests. The kernel
 * would rather let the short ones pass, unless the job far outweighs them.
 */
const JOB_SHARES = 262_144;

/**
 * Null if the engine can put a container's cgroup inside another's. Version 2 lets no cgroup hold both a process and
 * other cgroups, and systemd takes only a slice as a parent, whose limits the engine cannot set.
 */
export async function whyNodesAreUnshared(engine: Dockerode): Promise<string | null> {
  const { CgroupVersion = '1', CgroupDriver } = await engine.info();
  if (CgroupVersion === '1' && CgroupDriver === 'cgroupfs') return null;
  return `The pods of a node will not share CPU and memory limits in the kernel: that needs cgroup v1 with the cgroupfs driver, and this engine has v${CgroupVersion} with ${CgroupDriver}. Each pod still has its own limits, and evictions follow its real memory, but noisy-neighbour cannot be relied on.`;
}

/**
 * Gives each node an idle container with the node's limits, and gives that container's cgroup, for the node's pods to
 * be made in. So the engine sets the limits and clears them away, and nothing needs root. Empty if the engine cannot.
 */
export async function launchNodes(site: Site, clock: RunClock, system: System, { node }: Platform) {
  const { nodes, nodeMemoryMb } = layoutOf(system);
  const limits = { ...cpuLimits(node.cores), ...memoryLimits(nodeMemoryMb) };
  const launchNode = async (name: string): Promise<[string, string]> => {
    const { channel } = await launch(site, { name, network: 'none', limits, isNode: true });
    const cgroup = (await channel.ask('cgroup'))?.answer;
    if (cgroup) return [name, cgroup];
    throw new IncompleteError(`The container of ${name} did not tell its cgroup.\n${channel.lastWords}`.trim());
  };
  const shared = (await whyNodesAreUnshared(site.engine)) ? [] : nodes;
  const launches = shared.map(({ name }) => launchNode.bind(null, name));
  return new Map(await boot(clock, launches));
}

/** The kernel refuses a quota above that of the parent. A pod that may use its whole node needs none. */
export function cpuLimitsInNode(cores: number, { kind }: Component, { node }: Platform): CpuLimits {
  return {
    ...cpuLimits(cores),
    ...(cores >= node.cores && { CpuQuota: NO_QUOTA }),
    ...(kind === 'job' && { CpuShares: JOB_SHARES }),
  };
}
