import { join } from 'node:path';
import { z } from 'zod';
import { protocolSchema } from '../../contract/benchmark.js';
import { unknownName } from '../../contract/errors.js';
import { readStoredEvidence } from '../../contract/evidence.js';
import type { Label } from '../../contract/label.js';
import type { Changes } from '../../contract/revision.js';
import { NO_FAULT, splitCause } from '../../contract/task.js';
import type { KeyPath, YamlFile } from '../../contract/yaml-file.js';
import { readProvenance, readVerdicts, writeVerdicts } from '../../importer/review/records.js';
import type { Draft, DraftCase } from './draft.js';

function caseAt(draft: Draft, caseId: string, file: YamlFile, at: KeyPath): DraftCase {
  const found = draft.cases.get(caseId);
  if (found) return found;
  const retired = draft.revisions.some(({ kind, cases }) => kind === 'retire' && cases.includes(caseId));
  throw file.error(
    at,
    retired ? `case ${caseId} is retired already.` : unknownName('case', caseId, draft.cases.keys()),
  );
}

export function editContract(draft: Draft, { about, categories, limits }: Changes, file: YamlFile): void {
  const { benchmark } = draft;
  const merged = file.parse(z.object({ limits: protocolSchema }), { limits: { ...benchmark.limits, ...limits } });
  draft.benchmark = { ...benchmark, ...about, categories: { ...benchmark.categories, ...categories }, ...merged };
}

/** Comes last, since a weight may be for a category that the same changes add. */
export function refuseIdleWeights(draft: Draft, { categories = {} }: Changes, file: YamlFile): void {
  const known = new Set([
    ...Object.keys(draft.parent.testbed.benchmark.categories),
    ...draft.labels.map(({ category }) => category),
  ]);
  const idle = Object.keys(categories).find((name) => !known.has(name));
  if (idle !== undefined) throw file.error(['categories', idle], unknownName('category', idle, known));
}

export function retireCases(draft: Draft, { retire }: Changes, file: YamlFile): void {
  retire.forEach(({ case: caseId, reason }, i) => {
    const { label } = caseAt(draft, caseId, file, ['retire', i, 'case']);
    draft.note({
      kind: 'retire',
      reason,
      cases: [caseId],
      partition: label.partition,
      exposed_families: draft.remove([label]),
    });
  });
}

/** A collected label is worked out afresh from its source and verdicts at each review, which would undo a correction. */
function enterRuling({ hiddenDir }: Draft, { case_id, cause_id, accepted = [] }: Label, note: string): void {
  if (!readProvenance(hiddenDir, case_id)) return;
  const ruling = {
    case_id,
    reviewer: 'revise',
    cause_id,
    accepted,
    ruling: true,
    note,
    time: new Date().toISOString(),
  };
  writeVerdicts(hiddenDir, [...readVerdicts(hiddenDir), ruling]);
}

/** The family stays, since it names the scenario that was run. */
export function correctLabels(draft: Draft, { correct }: Changes, file: YamlFile): void {
  correct.forEach(({ case: caseId, cause, reason }, i) => {
    const entry = caseAt(draft, caseId, file, ['correct', i, 'case']);
    const refuse = (message: string) => file.error(['correct', i, 'cause'], message);
    const { allowed_causes, faults } = readStoredEvidence(join(draft.dir, 'public', 'cases', caseId)).task;
    const { accepted, unresolved, ...label } = entry.label;
    if (!allowed_causes.includes(cause)) throw refuse(unknownName('cause', cause, allowed_causes));
    if (cause === label.cause_id && !unresolved) throw refuse(`case ${caseId} is labelled "${cause}" already.`);
    const { component, fault } = splitCause(cause, faults);
    const category =
      cause === NO_FAULT ? NO_FAULT : (faults.find(({ id }) => id === fault)?.category ?? label.category);
    if (!Object.hasOwn(draft.benchmark.categories, category)) {
      throw refuse(`"${cause}" is of the category "${category}", which has no weight. Give it one under "categories".`);
    }
    const alternatives = accepted?.filter((id) => id !== cause) ?? [];
    entry.label = {
      ...label,
      cause_id: cause,
      component,
      fault,
      category,
      ...(alternatives.length > 0 && { accepted: alternatives }),
    };
    enterRuling(draft, entry.label, reason);
    draft.note({
      kind: 'correct',
      reason,
      cases: [caseId],
      partition: label.partition,
      was: label.cause_id,
      now: cause,
    });
  });
}
