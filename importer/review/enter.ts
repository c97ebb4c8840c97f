import { join } from 'node:path';
import { z } from 'zod';
import type { Provenance, Verdict } from '../../contract/collected.js';
import { InputError, unknownName } from '../../contract/errors.js';
import { writeJsonLines } from '../../contract/json-files.js';
import type { Label } from '../../contract/label.js';
import type { OptionsOf } from '../../contract/options/declaration.js';
import type { VERDICT } from '../../contract/options/exchange.js';
import { readSheet } from '../../contract/sheet.js';
import type { HiddenTestbed, PublicTestbed } from '../../contract/testbed.js';
import { readProvenance, readVerdicts, writeVerdicts } from './records.js';
import { resolve } from './resolve.js';

const UNSURE = /^(?:unsure|unknown|unclear|\?)$/i;

export type GivenVerdict = OptionsOf<typeof VERDICT>;

export interface CollectedCase {
  label: Label;
  provenance: Provenance;
}

export function collectedCases(hidden: HiddenTestbed): CollectedCase[] {
  return hidden.labels().flatMap((label) => {
    const provenance = readProvenance(hidden.hiddenDir, label.case_id);
    return provenance ? { label, provenance } : [];
  });
}

const cell = z.union([z.string(), z.number().transform(String)]);
const sheetSchema = z.object({
  case_id: cell,
  reviewer: cell,
  cause_id: cell,
  accepted: z
    .union([z.array(z.string()), z.string().transform((text) => text.split(/\s*[;,|\n]\s*/).filter(Boolean))])
    .optional(),
  ruling: z.union([z.boolean(), cell.pipe(z.stringbool())]).optional(),
  note: cell.optional(),
});

export function readVerdictSheet(path: string): (GivenVerdict & { where: string })[] {
  const lines = new Map<string, number>();
  const rows = readSheet(path, sheetSchema).map(({ line, where, value: { case_id, cause_id, accepted, ...rest } }) => {
    const key = JSON.stringify([case_id.toLowerCase(), rest.reviewer.toLowerCase(), rest.ruling === true]);
    if (lines.has(key))
      throw new InputError(
        `${where}: ${rest.reviewer} has a verdict on this case on line ${lines.get(key)} too. Keep one.`,
      );
    lines.set(key, line);
    return { ...rest, where, case: case_id, cause: cause_id, accept: accepted };
  });
  if (rows.length === 0) throw new InputError(`${path}: there is no verdict under its header.`);
  return rows;
}

/** The one of `known` that `text` is, in any letter case. */
function spelt(text: string, known: string[]): string | undefined {
  const alike = known.filter((name) => name.toLowerCase() === text.trim().toLowerCase());
  return known.includes(text) ? text : alike.length === 1 ? alike[0] : undefined;
}

function check(
  given: GivenVerdict & { where?: string },
  testbed: PublicTestbed,
  cases: CollectedCase[],
  reviewers: string[],
) {
  const refuse = (problem: string) => new InputError(given.where ? `${given.where}: ${problem}` : problem);
  const names = cases.flatMap(({ provenance }) => [provenance.case_id, provenance.name]);
  const name = spelt(given.case, names);
  const [found, another] = cases.filter(({ provenance }) => provenance.case_id === name || provenance.name === name);
  if (!found && testbed.index.some(({ case_id }) => case_id === given.case)) {
    throw refuse(
      `${given.case} is a simulated case. Only collected labels are reviewed; correct others with "faultbed revise".`,
    );
  }
  if (!found) throw refuse(unknownName('case', given.case, names));
  if (another) throw refuse(`several cases are named "${given.case}". Give the case's id.`);
  if (!given.reviewer.trim()) throw refuse('the reviewer has no name.');
  const allowed = testbed.evidence(found.label.case_id).task.allowed_causes;
  const causeOf = (text: string) => {
    const cause = spelt(text, allowed);
    if (!cause) throw refuse(unknownName('cause', text, allowed));
    return cause;
  };
  const unsure = UNSURE.test(given.cause) && !spelt(given.cause, allowed);
  if (unsure && given.ruling) throw refuse('a ruling must name a cause.');
  return {
    case_id: found.label.case_id,
    reviewer: spelt(given.reviewer, reviewers) ?? given.reviewer.trim(),
    cause_id: unsure ? null : causeOf(given.cause),
    accepted: [...new Set(given.accept?.map(causeOf))].sort(),
    ruling: given.ruling === true,
    note: given.note,
  };
}

/** Checks every verdict, then stores those that are news and brings the labels up to date. Returns how many were. */
export function enterVerdicts(testbed: PublicTestbed, hidden: HiddenTestbed, given: GivenVerdict[]): number {
  const cases = collectedCases(hidden);
  const verdicts = readVerdicts(hidden.hiddenDir);
  const before = verdicts.length;
  const gist = ({ cause_id, accepted, note }: Omit<Verdict, 'time'>) => JSON.stringify([cause_id, accepted, note]);
  // A ruling comes last wherever it stands in a sheet, so that it settles the verdicts beside it.
  for (const item of given.toSorted((a, b) => Number(a.ruling === true) - Number(b.ruling === true))) {
    const verdict = check(item, testbed, cases, [...new Set(verdicts.map(({ reviewer }) => reviewer))]);
    const onCase = verdicts.filter(({ case_id }) => case_id === verdict.case_id);
    const last = verdict.ruling
      ? onCase.at(-1)
      : onCase.findLast(({ reviewer, ruling }) => !ruling && reviewer === verdict.reviewer);
    const repeats =
      last?.ruling === verdict.ruling && last.reviewer === verdict.reviewer && gist(last) === gist(verdict);
    if (!repeats) verdicts.push({ ...verdict, time: new Date().toISOString() });
  }
  const reviewed = new Set(verdicts.map(({ case_id }) => case_id));
  const labels = hidden.labels().map((label) => {
    const provenance = reviewed.has(label.case_id) && readProvenance(hidden.hiddenDir, label.case_id);
    return provenance ? resolve(label, provenance, verdicts, testbed.evidence(label.case_id).task.faults) : label;
  });
  const open = new Set(testbed.validationLabels().map(({ case_id }) => case_id));
  writeVerdicts(hidden.hiddenDir, verdicts);
  writeJsonLines(join(hidden.hiddenDir, 'labels.jsonl'), labels);
  writeJsonLines(
    join(testbed.publicDir, 'validation-labels.jsonl'),
    labels.filter(({ case_id }) => open.has(case_id)),
  );
  return verdicts.length - before;
}
