import type { Citation } from '../../../contract/answer.js';
import { clock } from '../format.js';
import type { Params } from '../route.js';
import { NO_FILTERS, NO_FOCUS, secondsIn } from './focus.js';
import type { Incident } from './incident.js';

function placeOf(incident: Incident, citation: Citation): { text: string; params: Params } {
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

/** A citation in words, and the way to its evidence, whatever the filters and the focus were. */
export function citationTarget(incident: Incident, citation: Citation): { text: string; params: Params } {
  const { text, params } = placeOf(incident, citation);
  return { text, params: { ...NO_FILTERS, ...NO_FOCUS, ...params } };
}
