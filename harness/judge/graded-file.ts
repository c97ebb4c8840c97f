import { z } from 'zod';
import { InputError, unknownName } from '../../contract/errors.js';
import { byCriterion, CRITERIA } from '../../contract/judgement.js';
import { readSheet } from '../../contract/sheet.js';
import { HiddenTestbed, type PublicTestbed } from '../../contract/testbed.js';
import type { GradedExample } from './calibrate.js';
import { referenceOf } from './reference.js';

const met = z
  .preprocess(
    (cell) => String(cell).replace(/^([01])[.,]0+$/, '$1'),
    z.stringbool({
      truthy: ['yes', 'y', 'true', '1', 'pass', 'met'],
      falsy: ['no', 'n', 'false', '0', 'fail', 'not met'],
      error: 'must be yes or no',
    }),
  )
  .optional();

const rowSchema = z.object({
  explanation: z.string(),
  case_id: z.string().optional(),
  cause_id: z.string().optional(),
  facts: z.string().optional(),
  ...byCriterion(() => met),
});

/** Reads explanations that a user has graded. Each names a case of `testbed`, or gives its own cause and facts. */
export function readGradedFile(path: string, testbed: PublicTestbed | undefined): GradedExample[] {
  const hidden = testbed && new HiddenTestbed(testbed);
  const labels = (hidden?.present ? hidden.labels() : testbed?.validationLabels()) ?? [];
  const referenceFor = ({ case_id, cause_id, facts }: z.infer<typeof rowSchema>, where: string) => {
    if (cause_id && facts) return { cause: cause_id, facts };
    if (!case_id || !testbed)
      throw new InputError(`${where}: a row needs cause_id and facts, or a case_id and --testbed.`);
    const label = labels.find((one) => one.case_id === case_id);
    if (!label)
      throw new InputError(
        `${where}: ${unknownName(
          'case',
          case_id,
          labels.map((one) => one.case_id),
        )}`,
      );
    return referenceOf(label.cause_id, testbed.evidence(case_id), hidden?.record(case_id));
  };
  const examples = readSheet(path, rowSchema).map(({ line, where, value }) => ({
    name: `line ${line}`,
    reference: referenceFor(value, where),
    submission: { explanation: value.explanation },
    expected: byCriterion((criterion) => value[criterion]),
  }));
  const ungraded = CRITERIA.filter((criterion) => examples.every(({ expected }) => expected[criterion] === undefined));
  if (ungraded.length > 0)
    throw new InputError(`${path}: no row grades ${ungraded.join(', ')}. Add a column of yes or no for each.`);
  return examples;
}
