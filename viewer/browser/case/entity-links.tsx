import { here } from '../route.js';
import { NO_FILTERS } from './focus.js';
import type { Incident } from './incident.js';

/** A name, with the ways to its other evidence at the time in focus. */
export function EntityLinks({ incident, name }: { incident: Incident; name: string }) {
  // Someone else runs a provider, so it has neither.
  const own = !incident.topology.components.some((one) => one.name === name && one.kind === 'provider');
  return (
    <span class="controls">
      {name}
      {own &&
        ['metrics', 'logs'].map((tab) => (
          <a key={tab} href={here({ ...NO_FILTERS, tab, component: name })} aria-label={`The ${tab} of ${name}`}>
            {tab}
          </a>
        ))}
    </span>
  );
}
