import { sum } from '../../contract/averages.js';
import { InputError } from '../../contract/errors.js';
import { gapsOf, incompleteness } from '../scoring/gaps.js';
import type { MarkedCase, MarkedRun } from '../scoring/marks.js';
import { casesOfOrigin, exactMatch, type Measure, type Origin, sampleOf } from '../scoring/measure.js';
import { ENOUGH_FAMILIES, tooFewFamilies } from '../scoring/method.js';
import { costOf } from '../scoring/spending.js';
import {
  fewestFamilies,
  gapProjection,
  marginProjection,
  type Pilot,
  type Projection,
  rivalGapProjection,
  widthProjection,
} from '../statistics/sizing.js';
import { variance } from '../statistics/summaries.js';
import { gainOf } from './pairing.js';

const MOST_FAMILIES_PER_CATEGORY = 1_000_000;
const REPEATS = [1, 2, 3, 5, 10];

export interface Target {
  /** The interval's full width, the gap to detect, or the margin under which an unchanged agent passes. */
  kind: 'width' | 'gap' | 'margin';
  points: number;
}

/** One way to meet the target. */
export interface PlanOption {
  repeats: number;
  families_per_category: number;
  families: number;
  cases: number;
  attempts: number;
  /** Of one run of the dearest agent; null if none reports a cost. */
  cost_usd: number | null;
}

export interface Plan {
  format_version: 1;
  target: Target;
  pilot: { agents: string[]; categories: number; families: number; cases: number; repeats: number };
  /** The sizes are those of the partition to be scored, and are enough for every agent or pair in the pilot. */
  options: PlanOption[];
  cautions: string[];
}

const attemptNoise: Measure = ({ attempts }) =>
  attempts.length > 1 ? variance(attempts.map(({ right }) => Number(right))) : 0;

export function planSize(runs: readonly [MarkedRun, ...MarkedRun[]], target: Target, origin?: Origin): Plan {
  const { benchmark } = runs[0].testbed;
  const { repeats } = runs[0].run.record.protocol;
  const { confidence } = benchmark.methodology;
  const agents = runs.map((marked) => pilotCases(marked, origin));
  const pilotOf = (cases: MarkedCase[], value = exactMatch, noise = attemptNoise): Pilot => {
    const values = sampleOf(cases, value, benchmark);
    if (values.every(({ families }) => families.length < 2)) {
      throw new InputError(
        'The runs have too few families to plan from: some category needs two that every run attempted.',
      );
    }
    return {
      values,
      noise: sampleOf(cases, (marked) => (value(marked) === null ? null : noise(marked)), benchmark),
      repeats,
    };
  };
  const pairOf = (a: MarkedCase[], b: MarkedCase[]) => {
    const noiseB = new Map(b.map((marked) => [marked.label.case_id, attemptNoise(marked)]));
    return pilotOf(a, gainOf(b), (marked) => (attemptNoise(marked) ?? 0) + (noiseB.get(marked.label.case_id) ?? 0));
  };
  const alone = { width: widthProjection, gap: rivalGapProjection, margin: marginProjection }[target.kind];
  const paired = target.kind === 'gap' && runs.length > 1;
  const projections: Projection[] = paired
    ? agents.flatMap((a, i) => agents.slice(i + 1).map((b) => gapProjection(pairOf(a, b), confidence)))
    : agents.map((cases) => alone(pilotOf(cases), confidence));
  const worst: Projection = (size) => Math.max(...projections.map((projection) => projection(size)));

  const [cases = []] = agents;
  const { values } = pilotOf(cases);
  const families = sum(values.map((stratum) => stratum.families.length));
  const costs = agents.flatMap((own) => costOf(own, benchmark).per_case_usd.estimate ?? []);
  const options = (repeats > 1 ? [...new Set([...REPEATS, repeats])].sort((a, b) => a - b) : [1]).flatMap(
    (k): PlanOption[] => {
      const perCategory = fewestFamilies(worst, k, target.points / 100, ENOUGH_FAMILIES, MOST_FAMILIES_PER_CATEGORY);
      if (perCategory === null) return [];
      const needed = Math.ceil((perCategory * values.length * cases.length) / families);
      const cost_usd = costs.length > 0 ? Math.max(...costs) * needed * k : null;
      return [
        {
          repeats: k,
          families_per_category: perCategory,
          families: perCategory * values.length,
          cases: needed,
          attempts: needed * k,
          cost_usd,
        },
      ];
    },
  );
  if (options.length === 0)
    throw new InputError(`A ${target.kind} of ${target.points} points needs over a million families a category.`);
  return {
    format_version: 1,
    target,
    pilot: {
      agents: runs.map(({ run }) => run.record.agent.name),
      categories: values.length,
      families,
      cases: cases.length,
      repeats,
    },
    // More repeats are worth listing only where they save families.
    options: options.filter((option, i) => option.families < (options[i - 1]?.families ?? Infinity)),
    cautions: [
      repeats === 1 &&
        'One attempt a case cannot show what repeats would gain. Run the pilot with --repeats 3 to see it.',
      repeats === 1 &&
        target.kind === 'margin' &&
        'This size holds only for an agent that always gives the same answers.',
      target.kind === 'gap' &&
        !paired &&
        'With one run, the rival is taken to err on unrelated cases. Two similar agents need fewer; give both runs.',
      tooFewFamilies(values) !== null &&
        `The pilot has fewer than ${ENOUGH_FAMILIES} families in some category, so the sizes are rough.`,
    ].filter((line) => typeof line === 'string'),
  };
}

function pilotCases(marked: MarkedRun, origin?: Origin): MarkedCase[] {
  const { cases } = casesOfOrigin(marked, origin);
  const incomplete = incompleteness(gapsOf(cases, marked.testbed.benchmark));
  if (incomplete) throw new InputError(`${marked.run.dir}: this run is incomplete: ${incomplete}. Finish it first.`);
  return cases;
}
