import { InputError, unknownName } from '../../contract/errors.js';
import type { Catalog } from '../../contract/generation.js';
import { SHARED_ROLES } from '../../contract/stack.js';
import type { System } from '../../contract/system.js';
import { stacksWith } from '../../faults/load-stacks.js';

/** The catalog in which no component speaks in these stacks. Others take their place. */
export function withoutStacks(catalog: Catalog, ids: readonly string[]): Catalog {
  if (ids.length === 0) return catalog;
  const stacks = stacksWith(catalog.stacks).filter(({ runs }) => runs.length > 0);
  const left = stacks.filter(({ id, proxy }) => !ids.includes(id) && !proxy);
  const idle = [...new Set(ids)].map((id) => {
    const stack = stacks.find((known) => known.id === id);
    if (!stack)
      throw new InputError(
        `--hold-out-stack: ${unknownName(
          'stack',
          id,
          stacks.map((known) => known.id),
        )}`,
      );
    const bare = stack.runs.find(
      (role) => SHARED_ROLES.some((shared) => shared === role) || !left.some(({ runs }) => runs.includes(role)),
    );
    if (bare) throw new InputError(`--hold-out-stack: no stack is left to take the place of "${id}" for a ${bare}.`);
    return { ...stack, runs: [] };
  });
  return {
    ...catalog,
    stacks: [...(catalog.stacks ?? []).filter(({ id }) => !ids.includes(id)), ...idle],
    systems: Object.fromEntries(Object.entries(catalog.systems).map(([id, system]) => [id, unpinned(system, ids)])),
  };
}

/** A component that names one of the stacks has its stack drawn instead. */
function unpinned(system: System, ids: readonly string[]): System {
  const { platform } = system;
  const isHeld = ({ stack }: { stack?: string | undefined }) => stack !== undefined && ids.includes(stack);
  if (!platform || !Object.values(platform.components).some(isHeld)) return system;
  const components = Object.entries(platform.components).map(([name, deployment]) => [
    name,
    isHeld(deployment) ? { ...deployment, stack: undefined } : deployment,
  ]);
  return { ...system, platform: { ...platform, components: Object.fromEntries(components) } };
}
