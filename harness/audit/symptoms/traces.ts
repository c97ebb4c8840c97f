import { sum } from '../../../contract/averages.js';
import type { Evidence } from '../../../contract/evidence.js';
import { groupBy } from '../../../contract/group-by.js';
import { findBreaches } from '../../agents/built-in/breach.js';
import { buildRequests, flatten } from '../../agents/built-in/investigator/call-tree.js';
import { frameIncident } from '../../agents/built-in/investigator/incident.js';
import { learnNorms } from '../../agents/built-in/investigator/norms.js';
import { followBadRequests } from '../../agents/built-in/investigator/trails.js';
import type { Periods } from '../../agents/built-in/periods.js';
import { type AlertedRequests, followAlert } from '../../agents/built-in/platform/alerted-requests.js';
import { followTraces } from '../../agents/built-in/trace-rule.js';
import { type Note, squashed } from './table.js';

/** The share of the bad requests that went wrong at an entity. */
export const SITE = 'trace site';
/** The share of the calls to an entity, from the caller that fares worst, that failed or were slow. */
export const TROUBLED = 'trace troubled';

function followEveryBreach({ task, metrics, spans }: Evidence, { calmUntilMs }: Periods): AlertedRequests {
  const requests = buildRequests(spans);
  const normOf = learnNorms(requests.filter(({ startMs }) => startMs < calmUntilMs));
  const trails = followBadRequests(requests, normOf, frameIncident(task, findBreaches(task, metrics) ?? []));
  return { requests, normOf, trails, path: new Set() };
}

export function noteTraces(evidence: Evidence, periods: Periods, note: Note): void {
  const { votes, ranked } = followTraces(evidence);
  note(ranked[0], 'trace rule blames');
  for (const [entity, count] of votes) note(entity, 'trace rule votes', count / sum([...votes.values()]));

  const { requests, normOf, trails, path } = evidence.task.alert
    ? followAlert(evidence)
    : followEveryBreach(evidence, periods);
  for (const entity of path) note(entity, 'trace path');
  const sightings = trails.flatMap(({ ending, code, caller, callee, through, answeredEarlier }) => [
    ...[SITE, `trace ends ${ending}`, `trace ends ${code}`].map((symptom) => ({ entity: callee, symptom })),
    ...['', ` ${ending}`, ` ${code}`].map((how) => ({ entity: caller, symptom: `trace calls${how}` })),
    ...[...new Set(through)].map((entity) => ({ entity, symptom: 'trace through' })),
    ...[...new Set(answeredEarlier)].map((entity) => ({ entity, symptom: `trace answered before ${code}` })),
  ]);
  for (const alike of groupBy(sightings, ({ entity, symptom }) => `${entity}\n${symptom}`).values())
    note(alike[0].entity, alike[0].symptom, Math.sqrt(alike.length / trails.length));

  const late = requests.filter(({ startMs }) => startMs >= periods.onsetMs).flatMap(flatten);
  for (const calls of groupBy(late, ({ caller, callee }) => `${caller}\n${callee}`).values()) {
    const [{ caller, callee }] = calls;
    const bad = calls.filter((call) => call.span.code || call.span.duration_ms > 2 * normOf(call).slowMs + 20);
    note(callee, TROUBLED, bad.length / (calls.length + 1));
    note(caller, 'trace hindered', bad.length / (calls.length + 1));
    for (const [code, alike] of groupBy(bad, ({ span }) => span.code ?? 'slowness')) {
      note(caller, `trace meets ${code}`, squashed(alike.length, 20));
      note(callee, `trace gives ${code}`, squashed(alike.length, 20));
    }
  }
}
