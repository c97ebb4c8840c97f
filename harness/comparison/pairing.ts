import type { Benchmark } from '../../contract/benchmark.js';
import { harmAvoided } from '../scoring/harm.js';
import type { MarkedCase } from '../scoring/marks.js';
import { exactMatch, type Measure, sampleOf } from '../scoring/measure.js';
import { type PairedTest, pairedTest } from '../statistics/paired.js';
import { signedPairedTest } from '../statistics/signed.js';

/** For a case of A: B's score on it minus A's, or null where either has no attempt that counts. */
export function gainOf(casesB: readonly MarkedCase[], measure = exactMatch): Measure {
  const scoresB = new Map(casesB.map((marked) => [marked.label.case_id, measure(marked)]));
  return (marked) => {
    const a = measure(marked);
    const b = scoresB.get(marked.label.case_id) ?? null;
    return a === null || b === null ? null : b - a;
  };
}

/** B minus A, on the cases that both attempted. */
export function testPair(
  casesA: readonly MarkedCase[],
  casesB: readonly MarkedCase[],
  benchmark: Benchmark,
): PairedTest {
  return pairedTest(sampleOf(casesA, gainOf(casesB), benchmark), benchmark.methodology.confidence);
}

/** The same for the harm avoided, on the live cases. */
export const testHarm: typeof testPair = (casesA, casesB, benchmark) =>
  signedPairedTest(sampleOf(casesA, gainOf(casesB, harmAvoided), benchmark), benchmark.methodology.confidence);
