import type { Catalog } from '../../contract/generation.js';
import type { Spec } from '../../contract/spec.js';
import type { System } from '../../contract/system.js';
import { systemOf } from '../../faults/catalog.js';
import { callsPerS, flowsOf } from '../../faults/traffic.js';
import { inventSystem } from '../systems/invent-system.js';

/** A case holds much of its run and its control in memory, unsampled, at up to 2 KB a call. */
const MAX_CALLS_A_RUN = 1_500_000;
/** Each is two spans of about 280 bytes, and they must fit in one evidence file. */
const MAX_TRACED_CALLS = 700_000;
const MAX_METRIC_ROWS = 1_000_000;

const counted = (amount: number) => Math.round(amount).toLocaleString('en-US');

/** Why simulating this system for so long would take too much memory, if it would. */
export function tooManyCalls(system: System, seconds: number): string | undefined {
  const perS = callsPerS(system, flowsOf(system));
  if (perS * seconds <= MAX_CALLS_A_RUN) return undefined;
  const fitting = Math.floor((system.requests_per_s * MAX_CALLS_A_RUN) / (perS * seconds));
  return `${counted(perS)} calls a second for ${seconds} s is over the limit of ${counted(MAX_CALLS_A_RUN)} calls in one run. Lower requests_per_s to ${fitting} or less`;
}

/**
 * Each of a spec's values can be within its own limit, and their product still be too much. Says so if it is.
 * `only` names systems that take the place of the spec's.
 */
export function oversize({ systems, window }: Spec, catalog: Catalog, only: string[] = []): string | undefined {
  const largest = systems.generated_components[1];
  const named = only.length > 0 ? only : systems.named;
  const candidates = named.map((id): [string, System] => [id, systemOf(catalog, id)]);
  if (only.length === 0 && systems.generated_share > 0)
    candidates.push([`a generated system of ${largest}`, inventSystem('size', largest)]);
  for (const [name, system] of candidates) {
    const calls = tooManyCalls(system, window.evidence_s + window.recovery_s);
    if (calls) return `in ${name}, ${calls}, or shorten evidence_s.`;
    const traced = callsPerS(system, flowsOf(system)) * window.evidence_s * window.trace_share;
    if (traced > MAX_TRACED_CALLS) {
      return `in ${name}, ${counted(traced)} traced calls a case is over the limit of ${counted(MAX_TRACED_CALLS)}. Lower trace_share or evidence_s.`;
    }
    const instances = Object.values(system.components).reduce((sum, { replicas }) => sum + replicas, 0);
    const rows = (instances * window.evidence_s) / window.scrape_s;
    if (rows > MAX_METRIC_ROWS) {
      return `in ${name}, ${counted(rows)} metric rows a case is over the limit of ${counted(MAX_METRIC_ROWS)}. Raise scrape_s, or lower evidence_s.`;
    }
  }
  return undefined;
}
