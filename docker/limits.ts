import type Dockerode from 'dockerode';
import { InputError } from '../contract/errors.js';
import type { Component, System } from '../contract/system.js';

/** The service's own process needs most of this, before it holds anything for the component. */
const LEAST_MEMORY_LIMIT_MB = 128;
const MOST_IDLE_SHARE = 0.7;
const MAX_INSTANCES = 500;

function problemsOf({ memory_mb, memory_limit_mb }: Component): string[] {
  const problems: string[] = [];
  if (memory_limit_mb < LEAST_MEMORY_LIMIT_MB)
    problems.push(`memory_limit_mb is ${memory_limit_mb}, and a container needs ${LEAST_MEMORY_LIMIT_MB}`);
  else if (memory_mb > MOST_IDLE_SHARE * memory_limit_mb)
    problems.push(`memory_mb is ${memory_mb}, and a container needs it to be at most 70% of memory_limit_mb`);
  return problems;
}

/** Refuses what only the virtual runtime can run, and names every problem. */
export function refuseUnfit(systems: readonly System[]): void {
  const problems = systems.flatMap(({ id, components }) =>
    Object.entries(components).flatMap(([name, spec]) =>
      problemsOf(spec).map((problem) => `  ${id}/${name}: ${problem}.`),
    ),
  );
  if (problems.length > 0)
    throw new InputError(
      ['These cannot run in containers. Change them, or use the virtual runtime.', ...problems].join('\n'),
    );
}

export async function refuseOversized(engine: Dockerode, system: System): Promise<void> {
  const components = Object.values(system.components);
  const instances = components.reduce((sum, { replicas }) => sum + replicas, 0);
  const neededMb = components.reduce((sum, { replicas, memory_mb }) => sum + replicas * memory_mb, 0);
  const engineMb = (await engine.info()).MemTotal / 1024 / 1024;
  if (instances <= MAX_INSTANCES && neededMb < engineMb) return;
  throw new InputError(
    `The system ${system.id} needs ${instances} containers and ${Math.ceil(neededMb)} MiB. A run may have ${MAX_INSTANCES}, and the Docker engine has ${Math.floor(engineMb)} MiB. Choose a smaller system, or use --runtime virtual.`,
  );
}
