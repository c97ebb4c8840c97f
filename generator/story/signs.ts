import type { Citation } from '../../contract/answer.js';
import { meanOrNull } from '../../contract/averages.js';
import type { ChangedSignals } from '../../contract/case-record.js';
import type { Evidence } from '../../contract/evidence.js';
import { logPattern } from '../../contract/log-pattern.js';
import type { MetricName } from '../../contract/metrics.js';
import type { LogLine } from '../../contract/telemetry.js';
import { valuesOf } from '../../faults/signatures/measures.js';
import { movedMetrics } from '../../faults/signatures/moved-signals.js';
import { Period, type Telemetry } from '../../faults/signatures/period.js';
import { microsecondsSince } from '../capture/calendar.js';

/** Something to be seen at an entity. */
export interface Sign {
  says: string;
  citation: Citation;
}

const TELLING: MetricName[] = ['up', 'errors_per_s', 'latency_p95_ms', 'outbound_errors_per_s', 'queue_depth'];
const MOST_METRICS = 3;
const LEAST_LINES = 3;
/** Three to twelve words in a row, which a line's fields and stack frames do not have. */
const PHRASE = /(?<![\w.$/=-])[a-z][\w'-]*(?:[,:]? [a-z][\w'-]*){2,11}(?![\w.$/=-])/gi;
const LEAST_SLOW_MS = 50;

const shown = (number: number) => Number(number.toPrecision(3));

const saying = (phrase: string, lines: LogLine[]) =>
  lines.filter(({ message }) => message.toLowerCase().includes(phrase.toLowerCase()));

/** A pattern's longest phrase, if most of the lines that have it are of that pattern. */
function phraseFor(pattern: string, lines: LogLine[]): string | undefined {
  const phrases = [...pattern.replaceAll(/\\[nt]/g, '\n').matchAll(PHRASE)].map(([words]) => words);
  const [longest] = phrases.sort((a, b) => b.length - a.length);
  const cited = longest ? saying(longest, lines) : [];
  return 2 * cited.filter(({ message }) => logPattern(message) === pattern).length > cited.length ? longest : undefined;
}

/** A stretch of the evidence. What it is compared with ends at `onset`. */
export interface Spell {
  onset: string;
  from: string;
  to: string;
}

/** Finds what an agent's files show to have changed in some spell. Given `changed`, it must differ from the control too. */
export class Signs {
  private readonly after: Period;
  private readonly before: Period;
  private readonly moved: ChangedSignals['metrics'];

  constructor(
    private readonly evidence: Evidence,
    { samples, spans }: Telemetry,
    private readonly spell: Spell,
    private readonly changed: ChangedSignals | null,
  ) {
    const us = microsecondsSince(evidence.task.window.start);
    this.after = new Period({ samples, logs: [], spans }, us(spell.from), us(spell.to));
    this.before = new Period({ samples, logs: [], spans }, 0, us(spell.onset));
    const nameOf = ({ instance, metric, direction }: ChangedSignals['metrics'][number]) =>
      `${instance} ${metric} ${direction}`;
    const differing = changed && new Set(changed.metrics.map(nameOf));
    this.moved = movedMetrics(this.after, this.before).filter((signal) => differing?.has(nameOf(signal)) ?? true);
  }

  /** The `first` metrics are preferred to any others. A trace is cited only where nothing else can be. */
  at(entity: string, first: readonly string[]): Sign[] {
    const signs = [...this.metricsAt(entity, [...first, ...TELLING]), ...this.linesAt(entity)];
    return signs.length > 0 ? signs : this.callTo(entity);
  }

  private holds(time: string): boolean {
    return time >= this.spell.from && time <= this.spell.to;
  }

  private metricsAt(component: string, preferred: string[]): Sign[] {
    const rank = (metric: string) => (preferred.includes(metric) ? preferred.indexOf(metric) : preferred.length);
    const readings = this.moved
      .filter((signal) => signal.component === component)
      .map(({ instance, metric }) => {
        const now = meanOrNull(valuesOf(this.after.samplesLike(component, instance), metric)) ?? 0;
        const was = meanOrNull(valuesOf(this.before.samplesLike(component, instance), metric)) ?? 0;
        return { instance, metric, now, was, size: Math.abs(now - was) / (now + was) };
      })
      .sort((a, b) => rank(a.metric) - rank(b.metric) || b.size - a.size);
    return readings
      .filter((reading) => readings.find(({ metric }) => metric === reading.metric) === reading)
      .slice(0, MOST_METRICS)
      .map(({ instance, metric, now, was }) => ({
        says: `${metric} went from ${shown(was)} to ${shown(now)}`,
        citation: { kind: 'metric', component, metric, instance, from: this.spell.from, to: this.spell.to },
      }));
  }

  private linesAt(component: string): Sign[] {
    const lines = this.evidence.logs.filter((line) => line.component === component);
    const routine = lines.filter(({ level }) => level === 'info');
    return [...this.newLine(component, lines), ...this.lastLine(component, routine)];
  }

  /** The most frequent of its warnings and errors that are new. */
  private newLine(component: string, lines: LogLine[]): Sign[] {
    const counts = new Map<string, number>();
    for (const { level, time, message } of lines) {
      if (level === 'info' || level === 'debug') continue;
      const pattern = logPattern(message);
      counts.set(pattern, (counts.get(pattern) ?? 0) + (this.holds(time) ? 1 : time < this.spell.onset ? -0.5 : 0));
    }
    const differs = (pattern: string) =>
      this.changed?.logs.some((each) => each.component === component && each.pattern === pattern) ?? true;
    const within = lines.filter(({ time }) => this.holds(time));
    for (const [pattern, count] of [...counts].sort((a, b) => b[1] - a[1])) {
      if (count < LEAST_LINES) break;
      const contains = differs(pattern) && phraseFor(pattern, within);
      if (contains)
        return [
          {
            says: `it began to log "${contains}"`,
            citation: { kind: 'log', component, contains, from: this.spell.from, to: this.spell.to },
          },
        ];
    }
    return [];
  }

  /** A routine line that it wrote until the onset, and that the control goes on writing. The citation is of the earlier ones. */
  private lastLine(component: string, lines: LogLine[]): Sign[] {
    const from = this.evidence.task.window.start;
    for (const stopped of this.changed?.stopped ?? []) {
      const contains = stopped.component === component && phraseFor(stopped.pattern, lines);
      if (!contains || saying(contains, lines).some(({ time }) => time >= this.spell.from)) continue;
      return [{ says: `it stopped logging "${contains}"`, citation: { kind: 'log', component, contains, from } }];
    }
    return [];
  }

  private callTo(entity: string): Sign[] {
    const [worst] = this.evidence.spans
      .filter(({ peer, start, component, name, status, duration_ms }) => {
        if (peer !== entity || !this.holds(start)) return false;
        const failed = status === 'error';
        if (!this.changed) return failed;
        return this.changed.spans.some(
          (each) =>
            each.component === component &&
            each.name === name &&
            (each.aspect === 'errors' ? failed : each.aspect === 'duration' && duration_ms > LEAST_SLOW_MS),
        );
      })
      .sort((a, b) => b.duration_ms - a.duration_ms);
    if (!worst) return [];
    const { component, trace_id, span_id, status, duration_ms } = worst;
    const says = `a call to it from ${component} ${status === 'error' ? 'failed after' : 'took'} ${shown(duration_ms)} ms`;
    return [{ says, citation: { kind: 'span', trace_id, span_id } }];
  }
}
