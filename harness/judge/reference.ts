import type { CaseRecord } from '../../contract/case-record.js';
import type { Evidence } from '../../contract/evidence.js';
import { splitCause } from '../../contract/task.js';
import { evidenceDigest } from '../model/digest.js';
import type { Exhibit } from './rubric.js';

const MAX_SIGNALS = 40;

/** What the judge is told of a case: what the fault is, what it changed if that is known, and a digest of the evidence. */
export function referenceOf(cause: string, evidence: Evidence, record: CaseRecord | undefined): Exhibit['reference'] {
  const { component, fault } = splitCause(cause, evidence.task.faults);
  const note = evidence.task.faults.find(({ id }) => id === fault);
  const changed = record?.changed;
  const nearestFirst = <T extends { component: string }>(signals: T[]) =>
    signals.toSorted((a, b) => Number(b.component === component) - Number(a.component === component));
  const listed = (title: string, lines: string[]) =>
    [`## ${title}`, ...[...new Set(lines)].slice(0, MAX_SIGNALS)].join('\n');
  const parts = [
    note && `The fault: ${note.description}`,
    record?.onset && `It began at ${record.onset}.`,
    changed &&
      listed(
        'Metrics that the fault changed',
        nearestFirst(changed.metrics).map((one) => `${one.component} ${one.metric} ${one.direction}`),
      ),
    changed &&
      listed(
        'Log lines that the fault changed',
        nearestFirst(changed.logs).map((one) => `${one.component}: ${one.pattern}`),
      ),
    changed?.stopped?.length &&
      listed(
        'Log lines that the fault stopped',
        nearestFirst(changed.stopped).map((one) => `${one.component}: ${one.pattern}`),
      ),
    changed &&
      listed(
        'Spans that the fault changed',
        nearestFirst(changed.spans).map((one) => `${one.component} ${one.name} ${one.aspect} ${one.direction}`),
      ),
    evidenceDigest(evidence),
  ];
  return { cause, facts: parts.filter(Boolean).join('\n\n') };
}
