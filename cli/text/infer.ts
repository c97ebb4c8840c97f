import { basename, dirname } from 'node:path';
import type { InferredSystem } from '../../api/infer.js';
import { shellWord } from '../../contract/shell-word.js';
import { table } from '../terminal.js';
import { unreadLines } from './import.js';

export function inferText({
  out,
  id,
  traces,
  spans,
  components,
  operations,
  journeys,
  assumptions,
  fit,
}: InferredSystem): string {
  const { real, missing, extra } = fit.calls;
  const rows = fit.operations.map(({ operation, samples, real_median_ms, simulated_median_ms, error }) => [
    samples,
    real_median_ms,
    simulated_median_ms ?? 'not run',
    error === null ? '' : `${error >= 0.005 ? '+' : ''}${Math.round(100 * error)}%`,
    operation,
  ]);
  const next =
    basename(dirname(out)) === 'systems'
      ? `Next: faultbed generate --catalog ${shellWord(dirname(dirname(out)))} --system ${id} --out testbed`
      : `Next, put it in CATALOG/systems/ and run: faultbed generate --catalog CATALOG --system ${id} --out testbed`;
  return [
    `Wrote ${out}: ${components} components, ${operations} operations and ${journeys} journeys, from ${traces} traces.`,
    ...(spans.unread > 0 ? [`${spans.unread} rows could not be read:`, ...unreadLines(spans)] : []),
    '\nAssumed:',
    ...assumptions.map((text) => `  - ${text}`),
    `\nA simulation of it makes ${real - missing.length} of the ${real} calls between components, and ${extra.length} others.`,
    ...missing.map((call) => `  missing: ${call}`),
    rows.length > 0
      ? `\n${table([['Spans', 'Real median ms', 'Simulated', 'Off by', 'Operation'], ...rows])}`
      : 'No operation was seen often enough to compare its latency. Give more traces.',
    ...(fit.holds
      ? []
      : ['\nIt differs from the traces in a call, or by over 25% in a median. Give more traces, or edit the file.']),
    `\n${next}`,
  ].join('\n');
}
