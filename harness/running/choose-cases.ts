import { sha256 } from '../../contract/digest.js';
import { InputError, unknownName } from '../../contract/errors.js';
import { groupBy } from '../../contract/group-by.js';
import type { Label } from '../../contract/label.js';
import type { OptionsOf } from '../../contract/options/declaration.js';
import type { CASES } from '../../contract/options/running.js';
import type { Supervision } from '../../contract/progress.js';
import { type RunRecord, readRun } from '../../contract/run.js';
import { HiddenTestbed, type PublicTestbed } from '../../contract/testbed.js';

export interface CaseChoice extends OptionsOf<typeof CASES>, Pick<Supervision, 'onNotice'> {}

export function shuffled<T>(items: readonly T[], seed: string, keyOf: (item: T) => string): T[] {
  const placed = items.map((item) => ({ item, place: sha256(`${seed} ${keyOf(item)}`) }));
  return placed.sort((a, b) => (a.place < b.place ? -1 : 1)).map(({ item }) => item);
}

export function chooseCases(
  testbed: PublicTestbed,
  choice: CaseChoice,
  seed: string,
): Pick<RunRecord, 'partition' | 'case_ids' | 'partial'> {
  const named = choice.cases || choice.failedIn ? namedCases(testbed, choice) : undefined;
  const rows = testbed.index.filter(({ case_id }) => named?.has(case_id) ?? true);
  const present = [...new Set(rows.map((row) => row.partition))];
  const partition = choice.partition ?? (present.length === 1 ? present[0] : undefined) ?? (named ? 'all' : 'test');
  const ids = rows.filter((row) => partition === 'all' || row.partition === partition).map((row) => row.case_id);
  if (ids.length === 0 || (choice.cases && ids.length < rows.length)) {
    const what = named ? 'does not hold the chosen cases' : 'has no cases';
    throw new InputError(
      `The ${partition} partition ${what}. Give --partition as one of: ${[...present, 'all'].join(', ')}.`,
    );
  }
  const limited = choice.limit !== undefined && choice.limit < ids.length;
  const case_ids = limited ? spread(testbed, shuffled(ids, seed, String), choice).slice(0, choice.limit) : ids;
  // Sorted, since the order in which they were picked would tell their categories.
  return { partition, case_ids: case_ids.sort(), partial: named !== undefined || choice.limit !== undefined };
}

/** Choosing is the only use that a run makes of hidden labels, and it does without them if they are not there. */
function knownLabels(testbed: PublicTestbed): Map<string, Label> {
  const hidden = new HiddenTestbed(testbed);
  return new Map(
    (hidden.present ? hidden.labels() : testbed.validationLabels()).map((label) => [label.case_id, label]),
  );
}

/** Takes a case from each category in turn. */
function spread(testbed: PublicTestbed, ids: string[], { onNotice }: CaseChoice): string[] {
  const labels = knownLabels(testbed);
  const categories = groupBy(ids, (id) => labels.get(id)?.category);
  if (categories.has(undefined)) onNotice?.("These cases' categories are hidden, so --limit draws them at random.");
  const turns = [...categories.values()].flatMap((members) => members.map((id, turn) => ({ id, turn })));
  return turns.sort((a, b) => a.turn - b.turn).map(({ id }) => id);
}

function namedCases(testbed: PublicTestbed, { cases = [], failedIn, onNotice }: CaseChoice): Set<string> {
  const known = new Set(testbed.index.map((row) => row.case_id));
  const unknown = cases.find((id) => !known.has(id));
  if (unknown !== undefined) throw new InputError(`--case: ${unknownName('case', unknown, known)}`);
  if (!failedIn) return new Set(cases);

  const { record, results } = readRun(failedIn);
  if (record.testbed.fingerprint !== testbed.fingerprint) {
    throw new InputError(`--failed-in: ${failedIn} is a run of another testbed (${record.testbed.path}).`);
  }
  const labels = knownLabels(testbed);
  if (results.some(({ case_id }) => !labels.has(case_id))) {
    onNotice?.('Without the hidden labels, --failed-in finds unanswered attempts, but not wrong answers.');
  }
  const failed = results.filter(({ case_id, cause_id }) => {
    const label = labels.get(case_id);
    return cause_id === null || (label && cause_id !== label.cause_id && !label.accepted?.includes(cause_id));
  });
  if (failed.length + cases.length === 0) throw new InputError(`--failed-in: no attempt failed in ${failedIn}.`);
  return new Set([...cases, ...failed.map((result) => result.case_id)]);
}
