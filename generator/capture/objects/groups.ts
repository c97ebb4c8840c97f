import type { ChangeEvent } from '../../scenarios/scenario.js';
import { groupOf } from '../../scenarios/setting-keys.js';
import { keyedInteger } from '../world/keyed.js';
import type { World } from '../world/world.js';

/**
 * Each component's `group` label. A selector that matches another service's pods does so by a group that they share.
 * The other services are paired too, so that a shared group tells nothing.
 */
export function groupsOf({ cast, scenario, recording }: World, changes: readonly ChangeEvent[]): Map<string, string> {
  const groups = new Map<string, string>();
  for (const state of recording.states)
    if (state.of === 'set' && state.alsoSelects)
      groups.set(state.component, groupOf(state.component)).set(state.alsoSelects, groupOf(state.component));
  const selectsByGroup = (name: string) =>
    changes.some(
      ({ component, diff }) => component === name && diff?.some((entry) => entry.startsWith('service.selector')),
    );
  const place = (name: string) => keyedInteger(cast.key, `${name} pair`, 0, 1e6);
  const free = Object.keys(scenario.system.components)
    .filter((name) => cast.of(name).kind === 'service' && !groups.has(name) && !selectsByGroup(name))
    .sort((a, b) => place(a) - place(b));
  for (const [i, name] of free.entries()) groups.set(name, groupOf(free[i - (i % 2)] ?? name));
  return groups;
}
