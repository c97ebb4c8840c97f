import type { Citation } from '../../contract/answer.js';
import type { CaseRecord, ChangedSignals } from '../../contract/case-record.js';
import type { Evidence } from '../../contract/evidence.js';
import { logPattern } from '../../contract/log-pattern.js';
import type { Change } from '../../contract/telemetry.js';

export interface CitationCheck {
  /** It points at something in the evidence. */
  exists: boolean;
  /** What it points at differs from the control. Null with no fault or no control, and for a change event, which the control has too. */
  changed: boolean | null;
}

export type Citable = Pick<Evidence, 'metrics' | 'logs' | 'spans' | 'changes'>;

/** People quote a change's time to the second. */
export const CHANGE_SLACK_MS = 1000;

export function citesChange(cited: Cited<'change'>, { component, time }: Change): boolean {
  return component === cited.component && Math.abs(Date.parse(time) - Date.parse(cited.time)) < CHANGE_SLACK_MS;
}

export function checkCitation(
  citation: Citation,
  evidence: Citable,
  record?: Pick<CaseRecord, 'onset' | 'changed'>,
): CitationCheck {
  if (citation.kind === 'change') {
    return { exists: evidence.changes.some((change) => citesChange(citation, change)), changed: null };
  }
  const fault = record?.onset && record.changed ? { onsetMs: Date.parse(record.onset), ...record.changed } : undefined;
  const { exists, changed } =
    citation.kind === 'metric'
      ? checkMetric(citation, evidence, fault)
      : citation.kind === 'log'
        ? checkLog(citation, evidence, fault)
        : checkSpan(citation, evidence, fault);
  return { exists, changed: fault ? changed : null };
}

export type Cited<Kind> = Extract<Citation, { kind: Kind }>;
type Fault = (ChangedSignals & { onsetMs: number }) | undefined;

function during({ from, to }: Cited<'metric' | 'log'>, time: string): boolean {
  const timeMs = Date.parse(time);
  return (from === undefined || timeMs >= Date.parse(from)) && (to === undefined || timeMs <= Date.parse(to));
}

function checkMetric(cited: Cited<'metric'>, { metrics }: Citable, fault: Fault): CitationCheck {
  const column = metrics.columns.indexOf(cited.metric);
  const rows = metrics.rows.filter(
    ({ component, instance, time, values }) =>
      component === cited.component &&
      instance === (cited.instance ?? instance) &&
      typeof values[column] === 'number' &&
      during(cited, time),
  );
  const moved = fault?.metrics.filter(
    ({ component, metric }) => component === cited.component && metric === cited.metric,
  );
  const changed = rows.some(
    (row) => fault && Date.parse(row.time) >= fault.onsetMs && moved?.some(({ instance }) => instance === row.instance),
  );
  return { exists: rows.length > 0, changed };
}

function checkLog(cited: Cited<'log'>, { logs }: Citable, fault: Fault): CitationCheck {
  const text = cited.contains.toLowerCase();
  const lines = logs.filter(
    ({ component, message, time }) =>
      component === cited.component && message.toLowerCase().includes(text) && during(cited, time),
  );
  const own = (all: ChangedSignals['logs'] = []) =>
    new Set(all.flatMap(({ component, pattern }) => (component === cited.component ? pattern : [])));
  const [begun, stopped] = [own(fault?.logs), own(fault?.stopped)];
  const changed = lines.filter(
    ({ message, time }) => fault && (Date.parse(time) >= fault.onsetMs ? begun : stopped).has(logPattern(message)),
  );
  // Most of the lines must be the fault's, or citing a single letter would always count.
  return { exists: lines.length > 0, changed: 2 * changed.length > lines.length };
}

function checkSpan(cited: Cited<'span'>, evidence: Citable, fault: Fault): CitationCheck {
  const spans = evidence.spans.filter(
    ({ trace_id, span_id }) => trace_id === cited.trace_id && span_id === (cited.span_id ?? span_id),
  );
  const changed = spans.some(
    (span) =>
      fault &&
      Date.parse(span.start) + span.duration_ms >= fault.onsetMs &&
      fault.spans.some(
        ({ component, name, aspect }) =>
          component === span.component && name === span.name && (aspect !== 'errors' || span.status === 'error'),
      ),
  );
  return { exists: spans.length > 0, changed };
}
