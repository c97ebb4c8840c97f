import { sum } from '../../contract/averages.js';
import { groupBy } from '../../contract/group-by.js';
import { PROBE_S } from '../../contract/live/clock.js';
import type { LogLine } from '../../contract/telemetry.js';
import type { Recording } from '../../simulator/recording.js';
import type { SpanRecord } from '../../simulator/span-table.js';
import type { TraceIds } from '../capture/trace-ids.js';

/** More would be dropped by a logger's rate limit. */
const MOST_DEBUG_LINES = 2000;

/** All that a component's processes served and called since a time, sampled or not. Every probe reads this alone. */
export function workOf({ spans }: Recording, component: string, sinceRow: number): SpanRecord[] {
  return spans
    .rowsWhere((row) => row >= sinceRow && spans.shape(row).component === component)
    .map((row) => spans.span(row));
}

const ms = (us: number) => (us / 1000).toFixed(1);

export function debugLines(work: readonly SpanRecord[], ids: TraceIds, iso: (timeUs: number) => string): LogLine[] {
  const every = Math.ceil(work.length / MOST_DEBUG_LINES);
  return work
    .filter((_, i) => i % every === 0)
    .map(({ component, instance, name, peer, startUs, durationUs, code, attempt, trace }) => ({
      time: iso(startUs + durationUs),
      component,
      instance,
      level: 'debug',
      message: `${peer ? `called ${peer}.${name} attempt=${attempt}` : `handled ${name}`} status=${code ?? 'OK'} took=${ms(durationUs)}ms`,
      trace_id: ids.traceId(trace),
      peer: peer ?? undefined,
    }));
}

/** Where the threads were: in each operation's own code and queues, or in each call that it made. */
export function profile(work: readonly SpanRecord[]): string[] {
  const served = new Map(work.filter(({ peer }) => !peer).map((span) => [span.id, span.name]));
  const callsOf = groupBy(work, ({ peer, parent }) => (peer ? `${parent}` : ''));
  const timeOf = (spans: readonly SpanRecord[]) => sum(spans.map(({ durationUs }) => durationUs));
  const ownUs = (span: SpanRecord) =>
    Math.max(0, span.durationUs - (span.peer ? 0 : timeOf(callsOf.get(`${span.id}`) ?? [])));
  const frameOf = ({ instance, name, peer, parent }: SpanRecord) =>
    peer
      ? `${instance} ${served.get(parent) ?? 'background'} > ${peer}.${name}`
      : `${instance} ${name} > own code and queues`;
  return [...groupBy(work, frameOf)]
    .map(([frame, spans]) => ({ frame, count: spans.length, us: sum(spans.map(ownUs)) }))
    .sort((a, b) => b.us - a.us)
    .map(
      ({ frame, count, us }) =>
        `${(us / 1e6 / PROBE_S).toFixed(2)} threads: ${frame} (${count} times, ${ms(us / count)} ms each)`,
    );
}

/** How each pod served. `canaries` ran without the change. */
export function comparePods(work: readonly SpanRecord[], canaries: readonly string[]): string[] {
  return [...groupBy(work, ({ instance }) => instance)].map(([pod, spans]) => {
    const served = spans.filter(({ peer }) => !peer);
    const times = served.map(({ durationUs }) => durationUs).sort((a, b) => a - b);
    const [failed, p95] = [served.filter(({ code }) => code).length, times[Math.floor(0.95 * times.length)] ?? 0];
    const calls = spans.length - served.length;
    return `${pod}${canaries.includes(pod) ? ' (canary)' : ''}: served ${served.length}, failed ${failed}, p95 ${ms(p95)} ms, made ${calls} calls`;
  });
}
