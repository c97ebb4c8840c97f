import { join } from 'node:path';
import { InputError } from '../../contract/errors.js';
import { readJson } from '../../contract/json-files.js';
import { type Label, rightCausesOf } from '../../contract/label.js';
import { type FaultNote, NO_FAULT, taskSchema } from '../../contract/task.js';
import type { PublicTestbed } from '../../contract/testbed.js';

/** What the scorer needs to know of one case. */
export interface CaseKey {
  label: Label;
  /** The label's cause, then its accepted alternatives. */
  rightCauses: string[];
  faults: Pick<FaultNote, 'id' | 'category'>[];
  /** The score of a uniform guess among the allowed causes. */
  chance: number;
  /** Whether always answering "none" is right here. */
  noneIsRight: boolean;
}

const choicesSchema = taskSchema.pick({ allowed_causes: true, faults: true });

/** A testbed with its labels. A case's task is read once, however many runs are marked. */
export class AnswerKey {
  private readonly labels: Map<string, Label>;
  private readonly known = new Map<string, CaseKey>();

  constructor(
    readonly testbed: PublicTestbed,
    labels: readonly Label[],
  ) {
    this.labels = new Map(labels.map((label) => [label.case_id, label]));
  }

  of(caseId: string): CaseKey {
    const key = this.known.get(caseId) ?? this.read(caseId);
    this.known.set(caseId, key);
    return key;
  }

  private read(caseId: string): CaseKey {
    const { publicDir, benchmark } = this.testbed;
    const label = this.labels.get(caseId);
    if (!label)
      throw new InputError(`${publicDir}: case ${caseId} has no label. Do the testbed's two halves belong together?`);
    if (!Object.hasOwn(benchmark.categories, label.category)) {
      throw new InputError(
        `${publicDir}: benchmark.json gives no weight to "${label.category}", the category of case ${caseId}.`,
      );
    }
    const { allowed_causes, faults } = readJson(join(this.testbed.caseDir(caseId), 'task.json'), choicesSchema);
    const rightCauses = rightCausesOf(label);
    const allowedAndRight = rightCauses.filter((cause) => allowed_causes.includes(cause));
    return {
      label,
      rightCauses,
      faults: faults.map(({ id, category }) => ({ id, category })),
      chance: allowedAndRight.length / allowed_causes.length,
      noneIsRight: allowedAndRight.includes(NO_FAULT),
    };
  }
}
