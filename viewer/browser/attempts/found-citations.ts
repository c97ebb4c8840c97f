import type { Citation } from '../../../contract/answer.js';
import { type Citable, checkCitation } from '../../../harness/scoring/citations.js';
import type { Incident } from '../case/incident.js';

/** Whether each citation points at something, by the scorer's own rule. It loads only the evidence that is cited. */
export async function foundCitations(
  { metrics, changes, ...incident }: Incident,
  citations: Citation[],
): Promise<boolean[]> {
  const cites = (wanted: Citation['kind']) => citations.some(({ kind }) => kind === wanted);
  const measured = new Set(citations.flatMap((one) => (one.kind === 'metric' ? one.component : [])));
  const rows = metrics.rows
    .filter(([, component = '']) => measured.has(component))
    .map(([time = '', component = '', instance = '', ...cells]) => {
      return { time, component, instance, values: cells.map((cell) => (cell ? Number(cell) : null)) };
    });
  const evidence: Citable = {
    metrics: { columns: metrics.columns, rows },
    logs: cites('log') ? await incident.logs() : [],
    spans: cites('span') ? (await incident.traces()).flatMap(({ spans }) => spans) : [],
    changes,
  };
  return citations.map((citation) => checkCitation(citation, evidence).exists);
}
