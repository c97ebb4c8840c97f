import { here } from '../route.js';
import { at, NO_FILTERS } from './focus.js';
import type { PaneProps } from './incident.js';

/** A name, with the ways to its other evidence at a time. */
export function EntityLinks({ pane, name, timeMs }: { pane: PaneProps; name: string; timeMs: number }) {
  // Someone else runs a provider, so it has neither.
  const own = !pane.incident.topology.components.some((one) => one.name === name && one.kind === 'provider');
  return (
    <span class="controls">
      {name}
      {own &&
        ['metrics', 'logs'].map((tab) => (
          <a
            key={tab}
            href={here({ ...NO_FILTERS, ...at(pane, timeMs), tab, component: name })}
            aria-label={`The ${tab} of ${name}`}
          >
            {tab}
          </a>
        ))}
    </span>
  );
}
