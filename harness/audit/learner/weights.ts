import { sum } from '../../../contract/averages.js';
import { groupBy } from '../../../contract/group-by.js';
import { rightCausesOf } from '../../../contract/label.js';
import { type Candidate, candidatesOf, type Lesson } from './lesson.js';

const EPOCHS = 12;
const LEARNING_RATE = 0.3;
/** The weights that all faults share get far more lessons, so they learn more slowly. */
const SHARED_RATE = 0.3;
const LEAST_STEP = 1e-4;
/** A symptom's mean strength is taken to be at least this, so that a rare one does not seem certain. */
const SMOOTHING = 0.02;

/** The chance of each of a case's candidates. */
export type Odds = (candidates: readonly Candidate[]) => number[];

/** A candidate's symptoms by their slots, and its fault's weights. */
interface Row {
  slots: number[];
  strengths: number[];
  own: Float64Array;
}

function softmax(scores: number[]): number[] {
  const top = scores.reduce((a, b) => Math.max(a, b));
  const odds = scores.map((score) => Math.exp(score - top));
  const total = sum(odds);
  return odds.map((value) => value / total);
}

function addTo(weights: Float64Array, { slots, strengths }: Row, step: number): void {
  for (let i = 0; i < slots.length; i++) {
    const slot = slots[i] ?? 0;
    weights[slot] = (weights[slot] ?? 0) + step * (strengths[i] ?? 0);
  }
}

function dot(weights: Float64Array, { slots, strengths }: Row): number {
  let total = 0;
  for (let i = 0; i < slots.length; i++) total += (strengths[i] ?? 0) * (weights[slots[i] ?? 0] ?? 0);
  return total;
}

/** With few cases of a fault, it is best to begin from the symptoms that they share and that other causes lack. */
function beginFrom(causes: readonly Row[], size: number): void {
  const usual = new Float64Array(size);
  for (const row of causes) addTo(usual, row, 1 / causes.length);
  for (const [own, rows] of groupBy(causes, (row) => row.own)) {
    for (const row of rows) addTo(own, row, 1 / (rows.length + 0.5));
    own.set(own.map((mean, slot) => mean ** 2 * Math.log((mean + SMOOTHING) / ((usual[slot] ?? 0) + SMOOTHING))));
  }
}

/** Softmax regression. A symptom has one weight as a sign of any fault, and one as a sign of each. */
export function fitWeights(lessons: readonly Lesson[]): Odds {
  const cases = lessons.map((lesson) => ({ candidates: candidatesOf(lesson), right: rightCausesOf(lesson.label) }));
  const causes = cases.flatMap(({ candidates, right }) => candidates.filter(({ id }) => right.includes(id)));
  // A symptom that no cause has had can teach little, and most are such.
  const names = new Set(causes.flatMap(({ symptoms }) => [...symptoms.keys()]));
  const slotOf = new Map(Array.from(names, (name, slot) => [name, slot]));
  const shared = new Float64Array(names.size);
  const byFault = new Map<string, Float64Array>();

  const termsOf = ({ symptoms }: Candidate) => {
    const known = [...symptoms].filter(([name]) => names.has(name));
    // A victim has many symptoms, and must not win by their number.
    const damping = (4 + sum(known.map(([, strength]) => strength ** 2))) ** 0.25 / 2;
    return { slots: known.map(([name]) => slotOf.get(name) ?? 0), strengths: known.map(([, it]) => it / damping) };
  };
  const rowsOf = (candidates: readonly Candidate[]): Row[] => {
    const byEntity = new Map<string, ReturnType<typeof termsOf>>();
    return candidates.map((candidate) => {
      const terms = byEntity.get(candidate.entity) ?? termsOf(candidate);
      const own = byFault.get(candidate.fault) ?? new Float64Array(names.size);
      byEntity.set(candidate.entity, terms);
      byFault.set(candidate.fault, own);
      return { slots: terms.slots, strengths: terms.strengths, own };
    });
  };
  const chancesOf = (rows: readonly Row[]) => softmax(rows.map((row) => dot(shared, row) + dot(row.own, row)));

  const drills = cases.map(({ candidates, right }) => ({
    rows: rowsOf(candidates),
    targets: candidates.map(({ id }) => Number(right.includes(id)) / right.length),
  }));
  beginFrom(
    drills.flatMap(({ rows, targets }) => rows.filter((_, i) => targets[i])),
    names.size,
  );
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { rows, targets } of drills) {
      const chances = chancesOf(rows);
      rows.forEach((row, i) => {
        const step = LEARNING_RATE * ((targets[i] ?? 0) - (chances[i] ?? 0));
        if (Math.abs(step) < LEAST_STEP) return;
        addTo(shared, row, SHARED_RATE * step);
        addTo(row.own, row, step);
      });
    }
  }
  return (candidates) => chancesOf(rowsOf(candidates));
}
