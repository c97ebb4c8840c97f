import { RESOLVER } from '../../contract/platform.js';
import { related } from '../../contract/relations.js';
import {
  ANY_OPERATION,
  type CallsCondition,
  type Condition,
  type EventCondition,
  isRange,
  type LogCondition,
  type MetricCondition,
  type Place,
  TEST_NAMES,
  type Tests,
  type WantedValue,
} from '../../contract/signature.js';
import type { EventParams } from '../../contract/stack.js';
import type { Topology } from '../../contract/telemetry.js';
import { measureCalls, measureMetric } from './measures.js';
import type { Period, SeenLog } from './period.js';

/** What signatures are tried on: the time after the onset, and a reference, which is the control or the baseline. */
export interface Scene {
  topology: Topology;
  after: Period;
  reference: Period;
  /** The changes made just before the onset. */
  changes: readonly { component: string; kind: string }[];
}

export interface Subject {
  target: string;
  peer: string | null;
}

export interface Reading {
  holds: boolean;
  value: number | null;
  reference: number | null;
}

const UNKNOWN: Reading = { holds: false, value: null, reference: null };
const LOG_TESTS: Tests = { rises_by: 3, rises_times: 4 };
/** However short the period, fewer lines than this may be noise. */
const LEAST_LINES = 5;

function judge(
  { above, below, rises_by, rises_times, falls_by, falls_to }: Tests,
  value: number | null,
  reference: number | null,
): Reading {
  if (value === null) return UNKNOWN;
  // Every comparison with NaN is false, so an unknown reference fails the tests that need one.
  const base = reference ?? Number.NaN;
  const holds =
    (above === undefined || value > above) &&
    (below === undefined || value < below) &&
    (rises_by === undefined || value >= base + rises_by) &&
    (rises_times === undefined || value >= base * rises_times) &&
    (falls_by === undefined || value <= base - falls_by) &&
    (falls_to === undefined || value <= base * falls_to);
  return { holds, value, reference };
}

const movement = ({ value, reference }: Reading) => Math.abs((value ?? 0) - (reference ?? value ?? 0));

/** One that holds if any does, and otherwise the one that came furthest. */
function best(readings: Reading[]): Reading {
  return (
    readings.find(({ holds }) => holds) ??
    readings.reduce((a, b) => (b.value !== null && movement(b) >= movement(a) ? b : a), UNKNOWN)
  );
}

function placesOf(at: Place, scene: Scene, subject: Subject): string[] {
  if (at === 'resolver') return [RESOLVER];
  if (at === 'node') return related(scene.topology, subject.target, 'node');
  return at === 'anywhere' ? scene.topology.components.map(({ name }) => name) : [subject[at] ?? ''];
}

function readMetric(condition: MetricCondition, scene: Scene, subject: Subject): Reading {
  const atComponent = (component: string): Reading => {
    const readings = [...(scene.after.samples.get(component) ?? [])].map(([instance, samples]) => {
      const before = scene.reference.samplesLike(component, instance);
      return judge(condition, measureMetric(samples, condition), measureMetric(before, condition));
    });
    const found = best(readings);
    if (condition.instances === 'any') return found;
    if (condition.instances === 'every') return readings.find(({ holds }) => !holds) ?? found;
    const othersCalm = readings.every(
      (other) => other === found || (other.value !== null && movement(other) < movement(found) / 4),
    );
    return { ...found, holds: found.holds && readings.length > 1 && othersCalm };
  };
  return best(placesOf(condition.at, scene, subject).map(atComponent));
}

function operationsOf({ reference, topology }: Scene, target: string): string[] {
  const called = topology.calls.flatMap(({ from, to }) => (to === target ? [reference.calls.get(from)?.get(to)] : []));
  const names = new Set<string>();
  for (const rows of [...called, reference.served.get(target)])
    for (const row of rows ?? []) names.add(reference.spans.shape(row).name);
  return [...names];
}

/** Which lines a condition counts. `name` is the same for two conditions only if they count the same. */
interface Sieve {
  name: string;
  passes(line: SeenLog): boolean;
}

function sieveOfWords({ log }: LogCondition, scene: Scene, { target }: Subject): Sieve {
  const anyOperation = () => {
    const names = operationsOf(scene, target).map((name) => name.replace(/[^\w\s]/g, '\\$&'));
    return names.length === 0 ? '(?!)' : `(?:${names.join('|')})`;
  };
  const pattern = new RegExp(log.replaceAll(ANY_OPERATION, anyOperation));
  return { name: `log ${pattern.source}`, passes: ({ message }) => pattern.test(message) };
}

function fits(value: EventParams[string] | undefined, wanted: WantedValue): boolean {
  if (!isRange(wanted)) return Array.isArray(wanted) && wanted.some((each) => each === value);
  return typeof value === 'number' && value >= (wanted.from ?? value) && value <= (wanted.to ?? value);
}

function sieveOfEvents({ event, with: params = {} }: EventCondition, scene: Scene, { target }: Subject): Sieve {
  const wanted = Object.entries(params).map(([name, value]): [string, WantedValue] => [
    name,
    isRange(value)
      ? value
      : [value].flat().flatMap((each) => (each === ANY_OPERATION ? operationsOf(scene, target) : each)),
  ]);
  return {
    name: `event ${event} ${JSON.stringify(wanted)}`,
    passes: (line) => line.event === event && wanted.every(([name, value]) => fits(line.params[name], value)),
  };
}

function countLines(groups: (SeenLog[] | undefined)[], { passes }: Sieve, about: string | undefined): number {
  let lines = 0;
  for (const group of groups) {
    for (const line of group ?? []) if ((!about || line.peer === about) && passes(line)) lines++;
  }
  return lines;
}

function readLines(condition: EventCondition | LogCondition, sieve: Sieve, scene: Scene, subject: Subject): Reading {
  const about = condition.about && (subject[condition.about] ?? '');
  const places = placesOf(condition.at, scene, subject);
  const groupsIn = (period: Period) =>
    about && condition.at === 'anywhere'
      ? [period.logsAbout.get(about)]
      : places.map((place) => period.logs.get(place));
  const name = [sieve.name, about, condition.at === 'anywhere' ? '' : places].join('\n');
  const count = (period: Period) => period.remembered(name, () => countLines(groupsIn(period), sieve, about)) ?? 0;
  const lines = count(scene.after);
  const tests = TEST_NAMES.some((name) => condition[name] !== undefined) ? condition : LOG_TESTS;
  const reading = judge(tests, lines / scene.after.minutes, count(scene.reference) / scene.reference.minutes);
  return tests === LOG_TESTS && lines < LEAST_LINES ? { ...reading, holds: false } : reading;
}

function readCalls(condition: CallsCondition, scene: Scene, { target, peer }: Subject): Reading {
  const [near, far] = condition.calls === 'in' ? (['to', 'from'] as const) : (['from', 'to'] as const);
  const links = scene.topology.calls.filter((link) => link[near] === target && (peer === null || link[far] === peer));
  return best(
    links.map(({ from, to }) => {
      const { measure, code } = condition;
      const measured = (period: Period) =>
        period.remembered(`${from} ${to} ${measure} ${code}`, () => measureCalls(period, from, to, measure, code));
      return judge(condition, measured(scene.after), measured(scene.reference));
    }),
  );
}

export function read(condition: Condition, scene: Scene, subject: Subject): Reading {
  if ('metric' in condition) return readMetric(condition, scene, subject);
  if ('event' in condition) return readLines(condition, sieveOfEvents(condition, scene, subject), scene, subject);
  if ('log' in condition) return readLines(condition, sieveOfWords(condition, scene, subject), scene, subject);
  if ('calls' in condition) return readCalls(condition, scene, subject);
  const made = scene.changes.some(({ component, kind }) => component === subject.target && kind === condition.change);
  return { holds: made, value: Number(made), reference: null };
}

/** A condition as its author wrote it, with what was found. */
export function describeReading(condition: Condition, { value, reference }: Reading): string {
  const usual: Record<string, unknown> = { at: 'target', stat: 'mean', instances: 'any' };
  const written = Object.entries(condition).filter(([key, given]) => usual[key] !== given);
  const shown = (number: number) => Number(number.toPrecision(3));
  const found =
    value === null ? 'no data' : `${shown(value)}${reference === null ? '' : ` against ${shown(reference)}`}`;
  return `{${written.map(([key, given]) => `${key}: ${typeof given === 'object' ? JSON.stringify(given) : given}`).join(', ')}} found ${found}`;
}
