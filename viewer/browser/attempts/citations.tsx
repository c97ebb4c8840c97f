import type { Citation } from '../../../contract/answer.js';
import { type Incident, secondsIn } from '../case/incident.js';
import { clock } from '../format.js';
import { here, type Params } from '../route.js';

/** A filter left from earlier browsing could hide the very thing that is cited. */
const NO_FILTERS = Object.fromEntries(
  ['component', 'metric', 'q', 'level', 'line', 'from', 'to', 't', 'trace', 'span', 'find', 'failed'].map((name) => [
    name,
    null,
  ]),
);

function target(incident: Incident, citation: Citation): { text: string; params: Params } {
  const seconds = (time: string | undefined) => time && secondsIn(incident, Date.parse(time));
  if (citation.kind === 'span') {
    const { trace_id, span_id } = citation;
    return {
      text: `${span_id ? `${span_id} in ` : ''}trace ${trace_id.slice(0, 12)}`,
      params: { tab: 'traces', trace: trace_id, span: span_id },
    };
  }
  const { component } = citation;
  if (citation.kind === 'change') {
    return {
      text: `${component} at ${clock(Date.parse(citation.time))}`,
      params: { tab: 'changes', component, t: seconds(citation.time) },
    };
  }
  const period = { component, from: seconds(citation.from), to: seconds(citation.to) };
  return citation.kind === 'log'
    ? { text: `${component}: “${citation.contains}”`, params: { ...period, tab: 'logs', q: citation.contains } }
    : {
        text: `${citation.metric} of ${citation.instance ?? component}`,
        params: { ...period, tab: 'metrics', metric: citation.metric },
      };
}

export function Citations({ incident, citations }: { incident: Incident; citations: Citation[] }) {
  return (
    <ul class="citations" aria-label="Citations">
      {citations.map((citation, i) => {
        const { text, params } = target(incident, citation);
        return (
          <li key={i}>
            <span class="chip">{citation.kind}</span>
            <a href={here({ ...NO_FILTERS, ...params })}>{text}</a>
          </li>
        );
      })}
    </ul>
  );
}
