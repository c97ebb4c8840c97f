import type { LogLine } from '../../../contract/telemetry.js';
import type { Fact } from '../parts/facts.js';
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

/** The rows for whose a line or a span is, and whom it called. */
export function partyFacts(pane: PaneProps, parties: Pick<LogLine, 'component' | 'peer'>, timeMs: number): Fact[] {
  return (['component', 'peer'] as const).map((part) => {
    const name = parties[part];
    return [part, name && <EntityLinks key={part} pane={pane} timeMs={timeMs} name={name} />];
  });
}
