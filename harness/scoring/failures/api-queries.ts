import type { Citation } from '../../../contract/answer.js';
import { USERS } from '../../../contract/telemetry.js';
import { type Cited, citesChange } from '../citations.js';
import type { Call } from './call.js';
import { asksFor } from './scraped-names.js';
import { wording } from './tool-replies.js';

/** What a served case's queries are called in a transcript. */
export const APIS = ['prometheus', 'loki', 'tempo', 'jaeger', 'grafana', 'kubernetes'];

const isCut = ({ reply }: Call) => reply.endsWith(' characters cut]');

/** Grafana passes queries on to the others, so its name does not say which was asked. */
const asks = (call: Call, api: string, path: RegExp) =>
  [api, 'grafana'].includes(call.name) && path.test(call.argument('path'));

/** The part that was cut may hold any entity that the query does not rule out. */
function reaches(call: Call, entity: string): boolean {
  const owners = call.ownersIn(call.reply);
  if (owners.includes(entity)) return true;
  if (call.about.length > 0) return call.about.includes(entity) && (isCut(call) || owners.length === 0);
  return isCut(call) && owners.length > 0;
}

function reachesMetric(call: Call, { component, metric }: Cited<'metric'>): boolean {
  const query = call.argument('query');
  return (
    asks(call, 'prometheus', /(?<!loki)\/api\/v1\/query/) &&
    asksFor(metric, query) &&
    /"values?":/.test(call.reply) &&
    (component === USERS ? query.includes('journey_') : reaches(call, component))
  );
}

/** A filter on a line's text. One on a label has the label's name before it. */
const LINE_FILTER = /(\||(?<!\w\s*)!)[=~]\s*["`]([^"`]*)/g;

/** Whether a line with this text passes a LogQL query's filters on text, as far as plain words and `.*` tell. */
function passes(query: string, text: string): boolean {
  const has = (choice: string) => choice.split(/\.[*+]/).every((piece) => wording(text).includes(wording(piece)));
  return [...query.matchAll(LINE_FILTER)].every(([, sign, wanted = '']) => {
    const choices = wanted.replace('(?i)', '').split(/[|()]/);
    return choices.some((choice) => (choice || !wanted) && has(choice)) === (sign === '|');
  });
}

/** JSON escapes a line's quotes, twice if the line is itself JSON. */
const unescaped = (text: string) => wording(text.replaceAll('\\', ''));

function reachesLog(call: Call, { component, contains }: Cited<'log'>): boolean {
  const ofPod = call.name === 'kubernetes' && call.argument('path').endsWith('/log');
  const ofEvents = call.name === 'kubernetes' && call.argument('path').endsWith('/events');
  if (!ofPod && !ofEvents && !asks(call, 'loki', /\/(query|query_range|patterns)$/)) return false;
  // The platform writes about an entity in streams of its own.
  const named = [...call.about, ...call.told.entitiesIn(call.reply)];
  if (named.includes(component) && unescaped(call.reply).includes(unescaped(contains))) return true;
  // A count returns no lines, and a query of every stream only its newest few, unless it looks for some text.
  const query = call.argument('query');
  const isAimed = call.about.length > 0 ? call.about.includes(component) : /\|[=~]/.test(query);
  const hasLines = ofPod || call.reply.includes('"streams"');
  return hasLines && isCut(call) && isAimed && passes(query, contains);
}

function reachesSpan(call: Call, cited: Cited<'span'>): boolean {
  const path = /\/api\/(search|(v2\/)?traces(\/\w+)?)$/;
  if (!asks(call, 'tempo', path) && !asks(call, 'jaeger', path)) return false;
  if (`${call.argument('path')} ${call.reply}`.includes(cited.trace_id)) return true;
  const { component, peer } = call.told.spanOf(cited) ?? {};
  return /"traceI[dD]"/.test(call.reply) && call.about.some((entity) => entity === component || entity === peer);
}

function reachesChange(call: Call, cited: Cited<'change'>): boolean {
  const query = call.argument('query');
  const ofLog = query.includes('change-log') && call.reply.includes('"streams"');
  if (!ofLog && !asks(call, 'grafana', /^\/api\/annotations/)) return false;
  return call.told.changes.some((change) => {
    const [entry, { id, component, summary }] = [JSON.stringify(change), change];
    const isThere = call.reply.includes(ofLog ? (id ?? summary) : `${component}: ${summary}`);
    const fits = passes(query, entry) && (call.about.length === 0 || call.about.includes(component));
    return citesChange(cited, change) && (isThere || (isCut(call) && fits));
  });
}

/**
 * Whether what is cited was in a query's reply, or in its reach: a transcript keeps only the start of a reply. The
 * query's range is not read, since the server slides it.
 */
export function queryReaches(call: Call, cited: Citation): boolean {
  if (cited.kind === 'metric') return reachesMetric(call, cited);
  if (cited.kind === 'log') return reachesLog(call, cited);
  return cited.kind === 'span' ? reachesSpan(call, cited) : reachesChange(call, cited);
}
