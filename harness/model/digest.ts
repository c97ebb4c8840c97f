import { mean } from '../../contract/averages.js';
import type { Evidence } from '../../contract/evidence.js';
import { groupBy } from '../../contract/group-by.js';
import { seriesOf } from '../../contract/metrics.js';
import { USERS } from '../../contract/telemetry.js';
import { standardDeviation } from '../statistics/summaries.js';
import { getTopology, listChanges } from '../tools/case-tools.js';
import { groupLogs } from '../tools/log-tools.js';
import { fitting } from '../tools/paging.js';
import { brief, type Listing } from '../tools/tool.js';
import { operationOf } from '../tools/trace-tools.js';

export const DIGEST_CHARS = 8000;
const LINE_CHARS = 200;
/** Room for the remark that says what was cut. */
const FOOTER_CHARS = 40;

interface Samples {
  name: string;
  /** Series of one metric are in one unit. */
  metric: string;
  timesMs: number[];
  values: number[];
}

/** Compares the window's first quarter, in which no fault begins, with the time since the report. */
function shifts({ task }: Evidence, all: Samples[]): string[] {
  const [startMs, endMs] = [Date.parse(task.window.start), Date.parse(task.window.end)];
  const quarterMs = (endMs - startMs) / 4;
  const lateMs = Math.min(Date.parse(task.reported_at), endMs - quarterMs);
  const compared = all.flatMap(({ name, metric, timesMs, values }) => {
    const early = values.filter((_, i) => (timesMs[i] ?? 0) < startMs + quarterMs);
    const [before, after] = [mean(early), mean(values.filter((_, i) => (timesMs[i] ?? 0) >= lateMs))];
    const level = Math.abs(before) + Math.abs(after);
    return level > 0 ? { name, metric, before, after, level, noise: standardDeviation(early) } : [];
  });
  const moved = [...groupBy(compared, ({ metric }) => metric).values()].flatMap((alike) => {
    // This keeps a flat series that twitches from outranking every other.
    const floor = 0.05 * alike.reduce((highest, { level }) => Math.max(highest, level), 0);
    return alike.map(({ name, before, after, noise }) => ({
      size: Math.abs(after - before) / (noise + floor),
      line: `${name}: ${brief(before)} -> ${brief(after)}`,
    }));
  });
  return moved
    .filter(({ size }) => size > 0)
    .sort((a, b) => b.size - a.size)
    .map(({ line }) => line);
}

/** Dates and fractions of a second would take a third of a line. */
function withClockTimes(line: string): string {
  return line.replace(/\d{4}-\d\d-\d\dT(\d\d:\d\d:\d\d)[.\d]*Z/g, '$1');
}

function sections(evidence: Evidence): (Listing & { share: number })[] {
  const series = seriesOf(evidence.metrics).map((one) => ({
    ...one,
    name: `${one.component} ${one.instance} ${one.metric}`,
  }));
  const operations = [...groupBy(evidence.spans, operationOf)].map(([name, spans]) => ({
    name,
    metric: 'duration_ms',
    timesMs: spans.map(({ start }) => Date.parse(start)),
    values: spans.map(({ duration_ms }) => duration_ms),
  }));
  const journeys = series.filter(({ component }) => component === USERS);
  const others = series.filter(({ component }) => component !== USERS);
  const titled = (title: string, { heading, lines }: Listing) => ({
    heading: `${title} (${heading})`,
    lines: lines.map(withClockTimes),
  });
  const howMoved = 'early mean -> late mean, largest shifts first';
  return [
    { share: 0.1, heading: `User journeys (${howMoved})`, lines: shifts(evidence, journeys) },
    { share: 0.22, heading: `Metrics (${howMoved})`, lines: shifts(evidence, others) },
    { share: 0.15, heading: `Span durations in ms (${howMoved})`, lines: shifts(evidence, operations) },
    { share: 0.23, ...titled('Warnings and errors', groupLogs.read(evidence, { level: 'warn', offset: 0 })) },
    { share: 0.12, ...titled('Changes', listChanges.read(evidence, { offset: 0 })) },
    { share: 0.18, ...titled('Topology', getTopology.read(evidence, { offset: 0 })) },
  ];
}

/** A summary of the telemetry that is never longer than `DIGEST_CHARS`, whatever the size of the system. */
export function evidenceDigest(evidence: Evidence): string {
  return sections(evidence)
    .map(({ share, heading, lines }) => {
      const shown = fitting(lines, share * DIGEST_CHARS - heading.length - FOOTER_CHARS, LINE_CHARS);
      const cut = shown.length < lines.length ? [`[${lines.length - shown.length} more lines cut]`] : [];
      return [`## ${heading}`, ...shown, ...cut].join('\n');
    })
    .join('\n\n');
}
