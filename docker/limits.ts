import { InputError } from '../contract/errors.js';
import type { Component, System } from '../contract/system.js';

/** The service's own process needs most of this, before it holds anything for the component. */
const LEAST_MEMORY_LIMIT_MB = 128;
const MOST_IDLE_SHARE = 0.7;

function problemsOf({ cpu_limit_cores, memory_mb, memory_limit_mb }: Component): string[] {
  const problems: string[] = [];
  if (cpu_limit_cores > 1)
    problems.push(`cpu_limit_cores is ${cpu_limit_cores}, and a container's service uses one core`);
  if (memory_limit_mb < LEAST_MEMORY_LIMIT_MB)
    problems.push(`memory_limit_mb is ${memory_limit_mb}, and a container needs ${LEAST_MEMORY_LIMIT_MB}`);
  else if (memory_mb > MOST_IDLE_SHARE * memory_limit_mb)
    problems.push(`memory_mb is ${memory_mb}, and a container needs it to be at most 70% of memory_limit_mb`);
  return problems;
}

/** Refuses what only the virtual runtime can run, and names every problem. */
export function refuseUnfit(systems: readonly System[]): void {
  const problems = systems.flatMap(({ id, components, platform }) =>
    platform
      ? `  ${id}: it has a platform.`
      : Object.entries(components).flatMap(([name, spec]) =>
          problemsOf(spec).map((problem) => `  ${id}/${name}: ${problem}.`),
        ),
  );
  if (problems.length > 0)
    throw new InputError(
      ['These cannot run in containers. Change them, or use the virtual runtime.', ...problems].join('\n'),
    );
}
