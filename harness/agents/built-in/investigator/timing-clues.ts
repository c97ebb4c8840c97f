import { mean, quantile, sum } from '../../../../contract/averages.js';
import { groupBy } from '../../../../contract/group-by.js';
import type { Span } from '../../../../contract/telemetry.js';
import type { Periods } from '../periods.js';
import { type Clue, rounded } from './clue.js';

/** Added to every time, so that a millisecond that becomes three is no finding. */
const JITTER_MS = 10;
/** A few slow calls may be chance: this many count for half. */
const DOUBT_CALLS = 1.5;
const LEAST_BASELINE_CALLS = 3;
/** A link that already took longer than this many times the usual was not sound: faults begin before their reports. */
const MOST_SOUND_FACTOR = 5;
/** One late link is its callee's. It takes several to make them the caller's. */
const CALLER_WEIGHT = 0.8;
/** Own time also holds the waits for whatever is not traced. */
const OWN_TIME_WEIGHT = 0.6;

/** Time spent on the way from one component to another or, where the two are the same, inside it. */
interface Stretch {
  from: string;
  to: string;
  span: Span;
  ms: number;
  /** Whether the callee's own work was seen and taken off. Only then can one link be held against another. */
  bothEnds: boolean;
}

/** Needs no kinds or peers: a span whose children are all one other component's is taken for a call to it. */
function stretchesOf(spans: readonly Span[]): Stretch[] {
  const byParent = groupBy(spans, (span) => `${span.trace_id} ${span.parent_span_id}`);
  return spans.map((span) => {
    const below = (byParent.get(`${span.trace_id} ${span.span_id}`) ?? []).filter(({ kind }) => kind !== 'consumer');
    const [first = span.component, ...more] = new Set(below.map(({ component }) => component));
    const bothEnds = first !== span.component && more.length === 0 && span.kind !== 'server';
    // Durations alone are used, since two machines' clocks differ.
    const ms = Math.max(0, span.duration_ms - sum(below.map(({ duration_ms }) => duration_ms)));
    return { from: span.component, to: bothEnds ? first : (span.peer ?? span.component), span, ms, bothEnds };
  });
}

/** A geometric mean: one stall moves it little, and a delay to half of the calls moves it far. */
const typicalMs = (some: readonly Stretch[]) => Math.exp(mean(some.map(({ ms }) => Math.log(ms + JITTER_MS))));

function compare(alike: [Stretch, ...Stretch[]], { calmUntilMs, onsetMs }: Periods) {
  const until = (endMs: number) => alike.filter(({ span }) => Date.parse(span.start) < endMs);
  // Traces are often kept only from just before the report.
  const calm = [until(calmUntilMs), until(onsetMs)].find(({ length }) => length >= LEAST_BASELINE_CALLS);
  const late = alike.filter(({ span }) => Date.parse(span.start) >= onsetMs).sort((a, b) => a.ms - b.ms);
  const example = late[Math.floor(0.75 * late.length)];
  return example
    ? [{ ...example, calls: late.length, duringMs: typicalMs(late), beforeMs: calm && typicalMs(calm) }]
    : [];
}

type Comparison = ReturnType<typeof compare>[number];

function growth({ calls, duringMs }: Comparison, beforeMs: number): number {
  return (Math.max(0, Math.log(duringMs / beforeMs)) * calls) / (calls + DOUBT_CALLS);
}

const cite = ({ span }: Comparison) => ({ kind: 'span' as const, trace_id: span.trace_id, span_id: span.span_id });
const told = ({ duringMs }: Comparison) => `${rounded(duringMs - JITTER_MS)} ms`;

function linkClues(links: Comparison[]): Clue[] {
  const usualMs = quantile(
    links.filter(({ bothEnds }) => bothEnds).map(({ beforeMs, duringMs }) => beforeMs ?? duringMs),
    0.25,
  );
  // A link with no past, or no sound one, is held against the other links.
  const lateness = (link: Comparison) =>
    growth(
      link,
      link.bothEnds
        ? Math.min(link.beforeMs ?? usualMs, MOST_SOUND_FACTOR * usualMs)
        : (link.beforeMs ?? link.duringMs),
    );
  /** Grows with the number of late links, and shrinks with that of sound ones. */
  const jointly = (side: Comparison[]) => {
    const scores = side.map(lateness);
    const worst = Math.max(0, ...scores);
    return worst > 0 ? Math.hypot(...scores) * Math.sqrt(mean(scores) / worst) : 0;
  };
  const ends = links.flatMap((link) => [link.from, link.to].map((component) => ({ component, link })));
  return [...groupBy(ends, ({ component }) => component)].map(([component, own]) => {
    const touching = own.map(({ link }) => link);
    const worst = touching.reduce((a, b) => (lateness(b) > lateness(a) ? b : a));
    const inward = touching.filter(({ to }) => to === component);
    const outward = touching.filter(({ from }) => from === component);
    return {
      component,
      metric: 'link time',
      score: Math.max(jointly(inward), ...inward.map(lateness)) + CALLER_WEIGHT * jointly(outward),
      sentence: `Calls from ${worst.from} to ${worst.to} typically lost ${told(worst)} on the way.`,
      citation: cite(worst),
    };
  });
}

/** Where time began to be lost, on links and inside operations. */
export function timingClues(spans: readonly Span[], periods: Periods): Clue[] {
  const kinds = groupBy(stretchesOf(spans), ({ from, to, span }) => `${from}\n${to}\n${from === to ? span.name : ''}`);
  const compared = [...kinds.values()].flatMap((alike) => compare(alike, periods));
  const inside = compared
    .filter(({ from, to }) => from === to)
    .map((work) => ({
      component: work.to,
      metric: 'own duration',
      score: OWN_TIME_WEIGHT * growth(work, work.beforeMs ?? work.duringMs),
      sentence: `${work.to} typically spent ${told(work)} of its own in ${work.span.name}, more than before.`,
      citation: cite(work),
    }));
  return [...linkClues(compared.filter(({ from, to }) => from !== to)), ...inside];
}
