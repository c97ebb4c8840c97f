import type { Protocol } from '../../contract/benchmark.js';
import { groupBy } from '../../contract/group-by.js';
import { type AgentRecord, correctionsIn, type RunRecord, type Status } from '../../contract/run.js';
import { type JudgeScore, judgeScore } from '../judge/judge-score.js';
import { bootstrapEstimate } from '../statistics/bootstrap.js';
import type { Estimate } from '../statistics/interval.js';
import { breakDown, type Dimension, type Floors, type Slice, sliceOf } from './breakdowns.js';
import { type Calibration, calibrationOf } from './calibration.js';
import type { CitationScore } from './citation-score.js';
import { type ConfusionCell, type ConfusionLevel, confusionTable } from './confusion.js';
import { type DiagnosisMetrics, diagnosisMetrics } from './diagnosis.js';
import { type Effort, effortOf } from './effort.js';
import type { Postmortem } from './failures/postmortem.js';
import { type Failures, failuresOf } from './failures/summary.js';
import { countStatuses, type Gaps, gapsOf, incompleteness } from './gaps.js';
import { type LiveScore, liveScore } from './harm.js';
import type { MarkedRun } from './marks.js';
import { casesOfOrigin, exactMatch, type Origin, sampleOf } from './measure.js';
import { type Method, methodOf } from './method.js';
import { type RepeatMetrics, repeatMetrics } from './repeats.js';
import { type Cost, costOf, type Latency, latencyOf } from './spending.js';

/** What one run scored, on the cases of one origin. It holds no mark for a single case, unless asked. */
export interface Score extends DiagnosisMetrics, Partial<LiveScore> {
  format_version: 1;
  /** The primary metric: exact match. */
  accuracy: Estimate;
  /** The same estimate with the bootstrap's interval, as a cross-check. */
  accuracy_bootstrap: Estimate;
  floors: Floors;
  method: Method;
  run: { id: string; path: string; isolation: RunRecord['isolation']; partial: boolean; repeats: number };
  agent: AgentRecord;
  testbed: { name: string; fingerprint: string };
  partition: RunRecord['partition'];
  /** The limits in which the run departs from the testbed's contract. */
  overrides: Partial<Protocol>;
  origin: Origin;
  cases: number;
  families: number;
  statuses: Record<Status, number>;
  gaps: Gaps;
  /** False if the run is unfinished, or has more gaps than the testbed tolerates. */
  complete: boolean;
  /** Why the run has no place on a leaderboard; null if it has one. */
  unranked: string | null;
  /** Cases left out because their cause is in dispute. */
  unresolved_cases: string[];
  /** Categories of the contract that have no scored case here. The others share their weight. */
  missing_categories: string[];
  repeats: RepeatMetrics | null;
  calibration: Calibration | null;
  cost: Cost;
  effort: Effort;
  latency: Latency;
  /** `origin` lists every origin in the run; the others break down the one scored here. Only a platform has `hops`. */
  breakdowns: Record<Exclude<Dimension, 'hops'>, Slice[]> & { hops?: Slice[] };
  confusion: Record<ConfusionLevel, ConfusionCell[]>;
  /** Where cases have a story: what the wrong attempts blamed, and what they had been shown. */
  failures?: Failures;
  /** With the option `failures`: each of those attempts. Those on secret cases need `reveal`. */
  failed_attempts?: Postmortem[];
  /** In a prose run: the model that mapped its reports, and how many of its mappings were corrected. */
  mapper?: { model: string; corrected: number };
  /** Secondary scores. They never touch the accuracy. */
  explanations: { citations: CitationScore | null; judge: JudgeScore | null };
}

function whyUnranked({ partial, agent }: RunRecord): string | null {
  if (agent.kind === 'built-in' && agent.settings.oracle) return 'it is an oracle, which is told the remedy';
  return partial ? 'it covers only some cases of its partition' : null;
}

/** `citations` are scored apart, by `scoreCitations`, since that reads the evidence. */
export function scoreRun(marked: MarkedRun, wantedOrigin?: Origin, citations: CitationScore | null = null): Score {
  const { benchmark, fingerprint } = marked.testbed;
  const { record, dir } = marked.run;
  const { origin, cases } = casesOfOrigin(marked, wantedOrigin);
  const sample = sampleOf(cases, exactMatch, benchmark);
  const whole = sliceOf(origin, cases, benchmark);
  const gaps = gapsOf(cases, benchmark);
  const incomplete = incompleteness(gaps);
  const ofOtherOrigin = new Set(marked.cases.flatMap(({ label }) => (label.origin === origin ? [] : [label.category])));
  const scored = (category: string) => sample.some((stratum) => stratum.category === category);
  const by = (dimension: Dimension) => breakDown(cases, dimension, benchmark);
  const origins = [...groupBy(marked.cases, ({ label }) => label.origin)].sort(([a], [b]) => (a < b ? 1 : -1));
  const failures = failuresOf(marked, cases);
  return {
    format_version: 1,
    accuracy: whole.accuracy,
    accuracy_bootstrap: bootstrapEstimate(sample, benchmark.methodology),
    ...(record.protocol.live && liveScore(cases, benchmark)),
    floors: whole.floors,
    method: methodOf(sample, origin, benchmark),
    run: {
      id: record.id,
      path: dir,
      isolation: record.isolation,
      partial: record.partial,
      repeats: record.protocol.repeats,
    },
    agent: record.agent,
    testbed: { name: benchmark.name, fingerprint },
    partition: record.partition,
    overrides: Object.fromEntries(
      Object.entries(record.protocol).filter(([name, value]) => value !== benchmark.limits[name as keyof Protocol]),
    ),
    origin,
    cases: whole.cases,
    families: whole.families,
    statuses: countStatuses(cases),
    gaps,
    complete: incomplete === null,
    unranked: incomplete ?? whyUnranked(record),
    unresolved_cases: marked.unresolved.map(({ case_id }) => case_id),
    missing_categories: Object.keys(benchmark.categories).filter(
      (category) => !scored(category) && !ofOtherOrigin.has(category),
    ),
    ...diagnosisMetrics(cases, benchmark),
    repeats: repeatMetrics(cases, record.protocol.repeats, benchmark),
    calibration: calibrationOf(cases, benchmark),
    cost: costOf(cases, benchmark),
    effort: effortOf(cases, benchmark),
    latency: latencyOf(cases, benchmark),
    breakdowns: {
      category: by('category'),
      fault: by('fault'),
      system: by('system'),
      difficulty: by('difficulty'),
      ...(cases.some(({ label }) => label.hops !== undefined) && { hops: by('hops') }),
      origin: origins.map(([name, members]) => sliceOf(name, members, benchmark)),
      runtime: by('runtime'),
    },
    confusion: { category: confusionTable(cases, 'category'), fault: confusionTable(cases, 'fault') },
    ...(failures && { failures }),
    ...(record.mapper && {
      mapper: {
        model: record.mapper.model,
        corrected: correctionsIn(marked.run),
      },
    }),
    explanations: { citations, judge: judgeScore(marked, cases) },
  };
}
