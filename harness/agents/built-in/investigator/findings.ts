import type { Evidence } from '../../../../contract/evidence.js';
import { buildRequests, flatten } from './call-tree.js';
import { type Complaint, hearComplaints } from './complaints.js';
import type { Incident } from './incident.js';
import { latenessPersistence } from './links.js';
import { learnNorms } from './norms.js';
import { followBadRequests, type Trail } from './trails.js';
import { takeVitals, type Vital } from './vitals.js';

/** What the evidence shows, before anything is blamed. */
export interface Findings extends Pick<Evidence, 'topology' | 'changes'> {
  incident: Incident;
  trails: Trail[];
  persistence: Record<string, number>;
  complaints: Complaint[];
  vitals: Vital[];
}

export function gatherFindings({ topology, changes, metrics, logs, spans }: Evidence, incident: Incident): Findings {
  const requests = buildRequests(spans);
  const normOf = learnNorms(requests.filter(({ startMs }) => startMs < incident.calmUntilMs));
  const lateCalls = requests.filter(({ startMs }) => startMs >= incident.onsetMs).flatMap(flatten);
  return {
    topology,
    changes,
    incident,
    trails: followBadRequests(requests, normOf, incident),
    persistence: latenessPersistence(lateCalls, normOf),
    complaints: hearComplaints(logs, incident),
    vitals: takeVitals(metrics, incident),
  };
}
