import type { z } from 'zod';
import type { Lifecycle, Supervisor } from '../lifecycle.js';
import type { EventRecord } from '../recording.js';
import type { Subsystem } from '../subsystem.js';
import type { Cluster, Surroundings } from '../surroundings.js';
import type { Tallies } from '../telemetry/counters.js';

/** What the platform can see of a running process. The CPU time and the tallies count from its start. */
export interface Vitals {
  memoryMb: number;
  cpuUs: number;
  tallies: Readonly<Tallies>;
}

/** What a runtime can do for one pod, beyond the lives of its processes. */
export interface PodDriver {
  readonly lifecycle: Lifecycle;
  /** It holds for the process that is running, and for those that follow. */
  inform(around: Surroundings): void;
  /** Null if no process is running. */
  vitals(): Vitals | null;
  /** The pod is gone for good, and its process has been ended. */
  remove(): void;
}

/** What a runtime can do for the controller. It decides nothing. */
export interface PlatformDriver {
  nowUs(): number;
  /** Makes a pod, with no process yet. `node` is null for what runs outside the platform. */
  create(component: string, name: string, node: string | null, supervisor: Supervisor): PodDriver;
  informUsers(cluster: Cluster): void;
  event(record: EventRecord): void;
}

/** How a part of the controller records its own events, about an entity or one of its pods. */
export type Emit<S extends Subsystem> = <Name extends keyof S['events'] & string>(
  about: { component: string; name: string },
  event: Name,
  params: z.output<S['events'][Name]>,
) => void;
