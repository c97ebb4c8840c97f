import type { Gate } from '../../contract/gate.js';
import { groupBy } from '../../contract/group-by.js';
import { correctionsIn, type RunRecord, type StoredRun } from '../../contract/run.js';
import { type Floors, floorsOf } from '../scoring/breakdowns.js';
import { gapsOf, incompleteness } from '../scoring/gaps.js';
import type { MarkedRun } from '../scoring/marks.js';
import { accuracyOf, casesOfOrigin, exactMatch, type Origin, sampleOf } from '../scoring/measure.js';
import { tooFewFamilies } from '../scoring/method.js';
import { type Estimate, NO_ESTIMATE } from '../statistics/interval.js';
import type { PairedTest } from '../statistics/paired.js';
import { agentDifferences, type Difference, describeDifference, mismatches } from './comparability.js';
import { effortRules } from './effort-rules.js';
import { hardRules } from './hard-rules.js';
import { compareHarm, type HarmComparison, harmLimits, harmMarginRule } from './harm-rules.js';
import { gainOf, testPair } from './pairing.js';
import { caseByCaseRule, marginRule, overallVerdict, type Ruling, type Verdict } from './verdict.js';

export interface ComparedRun {
  name: string;
  path: string;
  accuracy: Estimate;
}

/** B against A. `difference` is B minus A, paired case by case. */
export interface Comparison extends PairedTest {
  format_version: 1;
  verdict: Verdict;
  /** Each rule of the gate. The verdict is the gravest of theirs. */
  rulings: Ruling[];
  /** Whether the interval leaves out zero, and on which side. In live runs, it is that of the harm avoided. */
  finding: 'better' | 'worse' | 'none';
  /** Only the two arms of one experiment show an effect, and then of all the `changes` together. */
  design: 'experiment' | 'observational';
  a: ComparedRun;
  b: ComparedRun;
  /** In live runs. */
  harm_avoided?: HarmComparison;
  floors: Floors;
  /** The cases on which B scored more than A, and less; and how many were level. */
  won: string[];
  lost: string[];
  level: number;
  categories: { category: string; difference: Estimate }[];
  /** What differs between the two systems. */
  changes: Difference[];
  /** What makes the runs incomparable. If there is any, nothing was scored. */
  mismatches: Difference[];
  cautions: string[];
  gate: Gate;
}

const UNTESTED: PairedTest = { difference: NO_ESTIMATE, p_value: null, detectable_gap: null };

function designOf({ experiment: a }: RunRecord, { experiment: b }: RunRecord): Comparison['design'] {
  return a && b && a.id === b.id && a.arm !== b.arm ? 'experiment' : 'observational';
}

/** What can be said from the two records alone: a whole verdict, if the runs are incomparable. */
export function compareRecords(a: StoredRun, b: StoredRun, gate: Gate): Comparison {
  const found = mismatches(a.record, b.record);
  const onlyIn = (one: StoredRun, other: StoredRun) => {
    const shared = new Set(other.record.case_ids);
    return one.record.case_ids.filter((caseId) => !shared.has(caseId)).length;
  };
  if (found.length === 0 && onlyIn(a, b) + onlyIn(b, a) > 0) {
    found.push({ field: 'case_ids', a: `${onlyIn(a, b)} only in A`, b: `${onlyIn(b, a)} only in B` });
  }
  const rulings = found.map(
    (one): Ruling => ({
      rule: one.field,
      verdict: 'INCOMPARABLE',
      reason: `The runs differ in ${describeDifference(one)}.`,
    }),
  );
  const side = ({ record, dir }: StoredRun) => ({ name: record.agent.name, path: dir, accuracy: NO_ESTIMATE });
  return {
    format_version: 1,
    verdict: overallVerdict(rulings),
    ...UNTESTED,
    rulings,
    finding: 'none',
    design: designOf(a.record, b.record),
    a: side(a),
    b: side(b),
    floors: { chance: null, do_nothing: null },
    won: [],
    lost: [],
    level: 0,
    categories: [],
    changes: agentDifferences(a.record, b.record),
    mismatches: found,
    cautions: [],
    gate,
  };
}

export function compareRuns(a: MarkedRun, b: MarkedRun, gate: Gate, wantedOrigin?: Origin): Comparison {
  const bare = compareRecords(a.run, b.run, gate);
  if (bare.mismatches.length > 0) return bare;
  const { benchmark, wholeIndex } = b.testbed;
  const { origin, cases: casesA } = casesOfOrigin(a, wantedOrigin);
  const { cases: casesB } = casesOfOrigin(b, wantedOrigin);
  const gain = gainOf(casesB);
  const where = (holds: (change: number | null) => boolean) =>
    casesA.filter((one) => holds(gain(one))).map(({ label }) => label.case_id);
  const [won, lost, unpaired] = [
    where((change) => (change ?? 0) > 0),
    where((change) => (change ?? 0) < 0),
    where((change) => change === null),
  ];
  const thin = tooFewFamilies(sampleOf(casesA, exactMatch, benchmark));
  const onePartition = new Set(wholeIndex.map(({ partition }) => partition)).size === 1;
  const caseByCase =
    gate.case_by_case ?? (wholeIndex.length === 1 || (onePartition && origin === 'collected' && thin !== null));
  const withoutInterval = ({ estimate }: Estimate) => ({ ...NO_ESTIMATE, estimate });
  const paired = testPair(casesA, casesB, benchmark);
  const test = caseByCase ? { ...UNTESTED, difference: withoutInterval(paired.difference) } : paired;
  const primary = caseByCase ? caseByCaseRule(lost, unpaired.length) : marginRule(test.difference, gate.margin_points);
  const harm = b.run.record.protocol.live && compareHarm(casesA, casesB, benchmark);
  const margins = harm ? [primary, harmMarginRule(casesA, casesB, harm, gate, caseByCase)] : [primary];
  const doubts = [...unfit('A', a, origin), ...unfit('B', b, origin)];
  // The mean of an incomplete or hand-picked set of cases decides nothing, either way. A lost case is still lost.
  const rulings = [
    ...(doubts.length === 0 || caseByCase ? margins : []),
    ...(doubts.length === 0 ? effortRules(casesA, casesB, benchmark, gate) : []),
    ...doubts,
    ...hardRules(a, b, origin, gate),
    ...harmLimits(casesB, benchmark, gate),
  ];
  const { low, high } = (harm && !caseByCase ? harm : test).difference;
  return {
    ...bare,
    ...test,
    verdict: overallVerdict(rulings),
    rulings,
    finding: (low ?? 0) > 0 ? 'better' : (high ?? 0) < 0 ? 'worse' : 'none',
    a: { ...bare.a, accuracy: accuracyOf(casesA, benchmark) },
    b: { ...bare.b, accuracy: accuracyOf(casesB, benchmark) },
    ...(harm && { harm_avoided: harm }),
    floors: floorsOf(casesA, benchmark),
    won,
    lost,
    level: casesA.length - won.length - lost.length - unpaired.length,
    categories: [...groupBy(casesA, ({ label }) => label.category)]
      .sort(([one], [other]) => (one < other ? -1 : 1))
      .map(([category, members]) => ({ category, difference: testPair(members, casesB, benchmark).difference }))
      .map((row) => (caseByCase ? { ...row, difference: withoutInterval(row.difference) } : row)),
    cautions: [
      !caseByCase && thin,
      unpaired.length > 0 && `Left out, since a run has no attempt that counts at them: ${unpaired.length} cases.`,
      a.unresolved.length > 0 && `Left out as unresolved: ${a.unresolved.length} cases.`,
      a.cases.length > casesA.length && `Only the ${origin} cases are compared. Use --origin for the others.`,
      ...Object.entries({ A: a, B: b }).map(
        ([name, { run }]) =>
          run.record.isolation === 'none' &&
          `${name} is unisolated: it could have read the labels, or kept state between attempts.`,
      ),
      ...Object.entries({ A: a, B: b }).map(
        ([name, { run }]) => correctionsIn(run) > 0 && `${name} has corrected mappings: ${correctionsIn(run)}.`,
      ),
      [a, b].some(({ run }) => run.record.agent.settings.oracle) && 'One run is the oracle, which is told the remedy.',
    ].filter((line) => typeof line === 'string'),
  };
}

function unfit(name: string, marked: MarkedRun, origin: Origin): Ruling[] {
  const cases = marked.cases.filter(({ label }) => label.origin === origin);
  const incomplete = incompleteness(gapsOf(cases, marked.testbed.benchmark));
  const why = incomplete ?? (marked.run.record.partial ? 'it covers only some cases of its partition' : null);
  return why
    ? [
        {
          rule: `run ${name}`,
          verdict: 'INCONCLUSIVE',
          reason: `${name} is ${incomplete ? 'incomplete' : 'partial'}: ${why}.`,
        },
      ]
    : [];
}
