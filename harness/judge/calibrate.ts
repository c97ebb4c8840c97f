import { FORMAT_VERSION } from '../../contract/format.js';
import {
  byCriterion,
  CRITERIA,
  type Criterion,
  type Grades,
  type Judge,
  type JudgeCalibration,
} from '../../contract/judgement.js';
import { agreementOf } from '../statistics/agreement.js';
import { grade, type JudgeChoice } from './grade.js';
import { inParallel } from './in-parallel.js';
import type { Exhibit } from './rubric.js';

const LEAST_AGREEMENT = 0.75;

export interface GradedExample extends Exhibit {
  name: string;
  expected: Partial<Record<Criterion, boolean>>;
}

export async function calibrate(
  examples: readonly GradedExample[],
  source: string,
  choice: JudgeChoice,
  judge: Judge,
): Promise<JudgeCalibration> {
  const given = new Map<GradedExample, Grades | null>();
  await inParallel(examples, 'calibrating the judge', choice, async (example) => {
    given.set(example, (await grade(example, choice)).grades);
  });
  const gradedOn = (criterion: Criterion) => examples.filter(({ expected }) => expected[criterion] !== undefined);
  const criteria = byCriterion((criterion) => ({
    examples: gradedOn(criterion).length,
    ...agreementOf(
      gradedOn(criterion).map((example) => [example.expected[criterion], given.get(example)?.[criterion].met] as const),
    ),
  }));
  const disagreements = examples.flatMap((example) =>
    CRITERIA.flatMap((criterion) => {
      const [expected, found] = [example.expected[criterion], given.get(example)?.[criterion]];
      return found && expected === !found.met
        ? [{ example: example.name, criterion, expected, reason: found.reason }]
        : [];
    }),
  );
  return {
    format_version: FORMAT_VERSION,
    judge,
    source,
    examples: examples.length,
    unscored: examples.filter((example) => !given.get(example)).length,
    criteria,
    disagreements,
    calibrated: CRITERIA.every((criterion) => (criteria[criterion].agreement ?? 0) >= LEAST_AGREEMENT),
  };
}
