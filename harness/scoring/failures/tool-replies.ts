import type { Citation } from '../../../contract/answer.js';
import type { Span } from '../../../contract/telemetry.js';
import { operationOf } from '../../tools/trace-tools.js';
import { type Cited, citesChange } from '../citations.js';
import type { Call } from './call.js';
import { asksFor } from './scraped-names.js';

/** What the digest scaffold's one message is called here. Its lines have nearly the form of the tools'. */
export const DIGEST = 'digest';

/** Lines from one statement differ in their numbers, and a reply has no line breaks within a line. */
export const wording = (text: string) => text.toLowerCase().replace(/\d+/g, '0').replace(/\r?\n/g, '⏎');

const linesOf = ({ reply }: Call) => reply.split('\n').slice(1);

function showsMetric(call: Call, cited: Cited<'metric'>): boolean {
  const { component, instance, metric } = cited;
  if (!call.covers(cited)) return false;
  if (call.name === 'query_series') {
    const rows = linesOf(call).filter((line) => !line.startsWith('['));
    const owners = call.ownersIn(rows.join('\n'));
    // A sum has lost the labels that were asked for.
    const shown = owners.length > 0 ? owners : rows.length > 0 ? call.about : [];
    return asksFor(metric, call.argument('name')) && shown.includes(component);
  }
  return (
    ['query_metrics', DIGEST].includes(call.name) &&
    linesOf(call).some((line) => {
      const words = line.split(' ', 3);
      return words[0] === component && words[1] === (instance ?? words[1]) && words[2] === `${metric}:`;
    })
  );
}

function showsLog(call: Call, cited: Cited<'log'>): boolean {
  const text = wording(cited.contains);
  return linesOf(call).some((line) => {
    if (!wording(line).includes(text)) return false;
    const [first = '', second = '', third = '', fourth = ''] = line.split(' ', 4);
    if (call.name === 'search_logs') return second === cited.component && call.meets(cited, first, first);
    if (call.name === 'group_logs') return fourth === cited.component && call.meets(cited, second, third);
    if (call.name === 'list_events') return call.told.entitiesIn(line).includes(cited.component);
    return call.name === DIGEST && fourth === cited.component;
  });
}

/** Whether a span of the same operation went as wrong: it failed too, or took at least half as long. */
function isAsBad(cited: Span, durationMs: number, failed: boolean): boolean {
  return cited.status === 'error' ? failed : 2 * durationMs >= cited.duration_ms;
}

/** One request of thousands is cited, so any like it will do. */
function showsSpan(call: Call, cited: Cited<'span'>): boolean {
  const span = ['get_trace', 'find_traces', 'group_spans', DIGEST].includes(call.name) && call.told.spanOf(cited);
  if (!span || !call.covers({})) return false;
  const operation = operationOf(span);
  return linesOf(call).some((line) => {
    if (line.startsWith(`${operation}: `)) {
      const [, errors, late, p95Ms] = line.slice(operation.length + 2).split(' ');
      // The digest has "early -> late", and only for what moved most.
      return call.name === DIGEST
        ? isAsBad(span, Number(late), false)
        : isAsBad(span, Number(p95Ms), Number(errors) > 0);
    }
    const [, durationMs, status] = /^([\d.]+) ms (\w+)/.exec(line.split(` ${operation} `)[1] ?? '') ?? [];
    return status !== undefined && isAsBad(span, Number(durationMs), status === 'error');
  });
}

function showsChange(call: Call, cited: Cited<'change'>): boolean {
  if (!['list_changes', DIGEST].includes(call.name)) return false;
  return call.told.changes.some(
    (change) =>
      citesChange(cited, change) && call.reply.includes(` ${change.component} ${change.kind}: ${change.summary}`),
  );
}

/** Whether the reply of one of Faultbed's tools held what is cited. A transcript has all of such a reply. */
export function replyShows(call: Call, cited: Citation): boolean {
  if (cited.kind === 'metric') return showsMetric(call, cited);
  if (cited.kind === 'log') return showsLog(call, cited);
  return cited.kind === 'span' ? showsSpan(call, cited) : showsChange(call, cited);
}
