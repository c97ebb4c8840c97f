import { similarSpan } from '../evidence/traces.js';
import { useLoaded } from '../loading.js';
import { Failure } from '../parts/await.js';
import { Facts, factsOf } from '../parts/facts.js';
import { here } from '../route.js';
import { partyFacts } from './entity-links.js';
import { toSpan } from './focus.js';
import type { PaneProps, TimedLine } from './incident.js';

/** The fields of a line that is a JSON object. */
function fieldsOf(message: string): object | undefined {
  try {
    return message.startsWith('{') ? JSON.parse(message) : undefined;
  } catch {
    return undefined;
  }
}

/** Most requests are not sampled, so a line's trace is a link only if it is there. */
function TraceLink({ pane, line }: { pane: PaneProps; line: TimedLine }) {
  const traces = useLoaded(pane.incident.traces, 'traces');
  if (traces.error) return <Failure data={traces} />;
  if (!traces.value) return <>{line.trace_id}</>;
  const trace = traces.value.find(({ id }) => id === line.trace_id);
  const span = similarSpan(trace ? [trace] : traces.value, line) ?? trace?.root;
  const address = span && here(toSpan(pane, span));
  if (trace) return <a href={address}>{line.trace_id}</a>;
  return (
    <>
      {line.trace_id} <span class="muted">was not sampled.</span> {address && <a href={address}>A similar trace</a>}
    </>
  );
}

export function LineDetail({ pane, line }: { pane: PaneProps; line: TimedLine }) {
  const fields = fieldsOf(line.message);
  return (
    <section class="detail" aria-label="The line">
      <Facts
        inline
        facts={[
          ...partyFacts(pane, line, line.timeMs),
          ['trace', line.trace_id && <TraceLink key="trace" pane={pane} line={line} />],
        ]}
      />
      {fields ? <Facts inline facts={factsOf(fields)} /> : <pre>{line.message}</pre>}
      <Facts inline facts={[['time', line.time], ['instance', line.instance], ...factsOf(line.attributes)]} />
    </section>
  );
}
