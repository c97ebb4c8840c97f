import type { Citation } from '../../../contract/answer.js';
import { NO_FILTERS, NO_FOCUS, secondsIn } from '../case/focus.js';
import type { Incident } from '../case/incident.js';
import { clock } from '../format.js';
import { useLoaded } from '../loading.js';
import { Failure } from '../parts/await.js';
import { here, type Params } from '../route.js';
import { foundCitations } from './found-citations.js';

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
  const period = { component, from: seconds(citation.from), to: seconds(citation.to), t: seconds(citation.from) };
  return citation.kind === 'log'
    ? { text: `${component}: “${citation.contains}”`, params: { ...period, tab: 'logs', q: citation.contains } }
    : {
        text: `${citation.metric} of ${citation.instance ?? component}`,
        params: { ...period, tab: 'metrics', metric: citation.metric },
      };
}

export function Citations({ incident, citations }: { incident: Incident; citations: Citation[] }) {
  const found = useLoaded(() => foundCitations(incident, citations), JSON.stringify(citations));
  return (
    <>
      <ul class="citations" aria-label="Citations">
        {citations.map((citation, i) => {
          const { text, params } = target(incident, citation);
          return (
            <li key={i}>
              <span class="chip">{citation.kind}</span>
              <span>
                <a href={found.value?.[i] ? here({ ...NO_FILTERS, ...NO_FOCUS, ...params, cited: 1 }) : undefined}>
                  {text}
                </a>{' '}
                {found.value?.[i] === false && <span class="chip bad">not found</span>}
              </span>
            </li>
          );
        })}
      </ul>
      <Failure data={found} />
    </>
  );
}
