import { useMemo } from 'preact/hooks';
import type { ClusterEvent } from '../evidence/cluster.js';
import { clock, count } from '../format.js';
import { useLoaded } from '../loading.js';
import { Await } from '../parts/await.js';
import { Facts } from '../parts/facts.js';
import { Toggle } from '../parts/filters.js';
import { LongList } from '../parts/long-list.js';
import { adjust, numberParam, useRoute } from '../route.js';
import { EntityLinks } from './entity-links.js';
import { at, concerns, inRange, topRow } from './focus.js';
import { FocusControls } from './focus-controls.js';
import type { PaneProps } from './incident.js';

function EventDetail({ pane, event }: { pane: PaneProps; event: ClusterEvent }) {
  const { message, object, component, node, count, timeMs } = event;
  return (
    <section class="detail" aria-label="The event">
      <pre>{message}</pre>
      <Facts
        inline
        facts={[
          ['component', component !== node && <EntityLinks key="own" pane={pane} timeMs={timeMs} name={component} />],
          ['node', node && <EntityLinks key="node" pane={pane} timeMs={timeMs} name={node} />],
          ['object', object],
          ['times so far', count],
        ]}
      />
    </section>
  );
}

function Events({ events, ...pane }: PaneProps & { events: ClusterEvent[] }) {
  const { params } = useRoute();
  const { focus, incident } = pane;
  const warnings = params.has('warnings');
  const rows = useMemo(
    () =>
      events.filter(
        ({ warning, timeMs, component, node }) =>
          (warning || !warnings) && inRange(focus, timeMs) && concerns(focus, incident.topology, component, node),
      ),
    [events, warnings, focus.component, focus.range?.join()],
  );
  const selected = rows.findIndex(({ place }) => place === numberParam(params, 'event'));
  const detailed = rows[selected];
  return (
    <>
      <div class="toolbar">
        <FocusControls {...pane} components={[...new Set(events.map(({ component }) => component))].sort()} />
        <Toggle param="warnings" label="Warnings only" />
        <span class="muted grow end" role="status">
          {count(rows.length, 'event')}
        </span>
      </div>
      {rows.length === 0 && <p class="empty">No event matches.</p>}
      <LongList
        label="Events"
        class="events"
        rows={rows}
        selected={selected}
        top={topRow(rows, detailed, focus)}
        onSelect={({ place, timeMs }) => adjust({ ...at(pane, timeMs), event: place })}
      >
        {({ timeMs, warning, reason, component, message }) => (
          <>
            <time class="muted">{clock(timeMs)}</time>
            <span class={warning ? 'level-warn' : undefined}>{reason}</span>
            <span class="muted">{component}</span>
            <span>{message}</span>
          </>
        )}
      </LongList>
      {detailed && <EventDetail pane={pane} event={detailed} />}
    </>
  );
}

export function EventsPane(pane: PaneProps) {
  return (
    <Await data={useLoaded(pane.incident.cluster, 'cluster')}>
      {({ events }) => <Events {...pane} events={events} />}
    </Await>
  );
}
