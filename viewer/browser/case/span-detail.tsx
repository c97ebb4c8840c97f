import type { TimedSpan } from '../evidence/traces.js';
import { clock, duration } from '../format.js';
import { Facts, factsOf } from '../parts/facts.js';
import { partyFacts } from './entity-links.js';
import type { PaneProps } from './incident.js';

export function SpanDetail({ pane, span }: { pane: PaneProps; span: TimedSpan }) {
  return (
    <section class="detail" aria-label="The span">
      <Facts
        inline
        facts={[
          ...partyFacts(pane, span, span.startMs),
          ['status', span.code ?? span.status],
          ['duration', duration(span.duration_ms)],
          ['attempt', span.attempt],
        ]}
      />
      {span.events?.map(({ name, time, attributes }, i) => (
        <Facts
          key={i}
          inline
          facts={[['event', `${name} at ${clock(Date.parse(time), 'ms')}`], ...factsOf(attributes)]}
        />
      ))}
      <Facts
        inline
        facts={[
          ['operation', span.name],
          ['instance', span.instance],
          ['kind', span.kind],
          ['start', span.start],
          ['span', span.span_id],
          ...factsOf(span.attributes),
        ]}
      />
    </section>
  );
}
