import { InputError, unknownName } from '../contract/errors.js';
import type { Evidence } from '../contract/evidence.js';
import { refuseAltered } from '../contract/integrity.js';
import type { Label, Partition } from '../contract/label.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { EXPORT } from '../contract/options/exchange.js';
import { HiddenTestbed, PublicTestbed } from '../contract/testbed.js';

export type Choice = Pick<OptionsOf<typeof EXPORT>, 'testbed' | 'partition' | 'cases' | 'testLabels'>;

export interface ChosenCase {
  id: string;
  partition: Partition;
  /** Undefined where it is withheld. */
  label: Label | undefined;
}

export interface Exporting {
  testbed: PublicTestbed;
  dir: string;
  /** Reads each case in turn, and reports progress. */
  cases: AsyncIterable<ChosenCase & { evidence: Evidence }>;
  endingNow: boolean;
  partialCredit: number;
}

export interface ExportFormat {
  /** Why the format cannot hold a case without showing its label, if it cannot. */
  showsLabels?: string;
  /** Why a labelled case cannot be held at all, if it cannot. */
  refuses?: (label: Label) => string | undefined;
  /** Returns what a user should know of the result. */
  write(exporting: Exporting): Promise<string[]>;
}

export function chooseCases(choice: Choice): { testbed: PublicTestbed; chosen: ChosenCase[] } {
  const testbed = new PublicTestbed(choice.testbed);
  const hidden = new HiddenTestbed(testbed);
  if (choice.testLabels && !hidden.present) {
    throw new InputError(
      `${choice.testbed}: the test labels are in hidden/, which is not here. Leave --test-labels out.`,
    );
  }
  refuseAltered(testbed, { hidden: choice.testLabels === true });
  const ids = testbed.index.map(({ case_id }) => case_id);
  const unknown = choice.cases?.find((id) => !ids.includes(id));
  if (unknown !== undefined) throw new InputError(`${choice.testbed}: ${unknownName('case', unknown, ids)}`);
  const labels = new Map(
    (choice.testLabels ? hidden.labels() : testbed.validationLabels()).map((label) => [label.case_id, label]),
  );
  const chosen = testbed.index
    .filter(({ partition }) =>
      choice.partition ? partition === choice.partition : partition !== 'holdout' || choice.cases,
    )
    .filter(({ case_id }) => choice.cases?.includes(case_id) ?? true)
    .map(({ case_id, partition }) => ({ id: case_id, partition, label: labels.get(case_id) }));
  if (chosen.length === 0) {
    const partitions = [...new Set(testbed.index.map(({ partition }) => partition))].join(', ');
    throw new InputError(`${choice.testbed}: no case is chosen. Its partitions are: ${partitions}.`);
  }
  const elsewhere = choice.cases?.find((wanted) => !chosen.some(({ id }) => id === wanted));
  if (elsewhere !== undefined)
    throw new InputError(`Case ${elsewhere} is not in the ${choice.partition} partition. Leave --partition out.`);
  return { testbed, chosen };
}
