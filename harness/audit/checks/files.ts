import { join } from 'node:path';
import { benchmarkSchema } from '../../../contract/benchmark.js';
import { digestOf } from '../../../contract/digest.js';
import { groupBy } from '../../../contract/group-by.js';
import { readText } from '../../../contract/json-files.js';
import { indexRowSchema, isOpen, labelSchema } from '../../../contract/label.js';
import { splitCause } from '../../../contract/task.js';
import { type Example, found, type Outcome, outcome } from '../findings.js';
import { asWritten, faultIn, rowsAsWritten, undescribedFields } from '../profile/rows.js';
import { examplesOf, type Subject } from '../subject.js';

function describedFiles({ testbed, fields }: Subject) {
  const text = (name: string) => readText(join(testbed.publicDir, name));
  const undescribed: string[] = [];
  const failure = faultIn(() => {
    const labels = rowsAsWritten(text('validation-labels.jsonl'), labelSchema, 'validation-labels.jsonl');
    undescribed.push(
      ...undescribedFields('benchmark.json', [asWritten(text('benchmark.json'), benchmarkSchema, '')], fields),
      ...undescribedFields('index.jsonl', rowsAsWritten(text('index.jsonl'), indexRowSchema, ''), fields),
      ...undescribedFields('labels.jsonl', labels, fields),
    );
  });
  return { undescribed, unreadable: failure ? [{ detail: failure }] : [] };
}

function disagreements({ testbed, labels }: Subject, published: Map<string, string>): Example[] {
  const rows = groupBy(testbed.index, ({ case_id }) => case_id);
  const labelled = groupBy(labels, ({ case_id }) => case_id);
  return [...new Set([...rows.keys(), ...labelled.keys()])].flatMap((caseId) => {
    const [[row, secondRow] = [], [label, secondLabel] = []] = [rows.get(caseId), labelled.get(caseId)];
    if (!row || !label) return { caseId, detail: row ? 'it has no label' : 'it is not in the index' };
    if (secondRow || secondLabel) return { caseId, detail: 'it is listed twice' };
    if (row.partition !== label.partition) return { caseId, detail: 'its label names another partition' };
    if (isOpen(row.partition) && published.get(caseId) !== digestOf(label)) {
      return { caseId, detail: 'validation-labels.jsonl lacks its label, or has another' };
    }
    return [];
  });
}

export function checkFiles(subject: Subject): Outcome {
  const { testbed, cases } = subject;
  const top = describedFiles(subject);
  const published = top.unreadable.length > 0 ? [] : testbed.validationLabels();
  const digests = new Map(testbed.index.map((row) => [row.case_id, row.sha256]));
  const undescribed = new Set([...top.undescribed, ...cases.flatMap((profile) => profile.undescribed)]);
  return outcome(
    `Read every file of ${cases.length} of ${testbed.index.length} cases.`,
    found('block', 'The testbed has no cases.', testbed.index.length === 0 ? [{ detail: 'index.jsonl is empty' }] : []),
    found('block', 'Files do not fit their schemas.', [...subject.unreadable, ...top.unreadable]),
    found(
      'block',
      'fields.json does not describe every field.',
      [...undescribed].map((detail) => ({ detail })),
    ),
    found(
      'block',
      'The index and the labels disagree.',
      disagreements(subject, new Map(published.map((label) => [label.case_id, digestOf(label)]))),
    ),
    found(
      'block',
      'Evidence has changed since it was indexed.',
      examplesOf(cases, ({ label, task, sha256 }) => {
        if (task.case_id !== label.case_id) return `task.json is that of ${task.case_id}`;
        return sha256 !== digests.get(label.case_id) && 'its digest is not the one in index.jsonl';
      }),
    ),
    found(
      'block',
      'Labels cannot be scored as they stand.',
      examplesOf(cases, ({ label, task, failedChecks }) => {
        const barred = [label.cause_id, ...(label.accepted ?? [])].find((id) => !task.allowed_causes.includes(id));
        const { component, fault } = splitCause(label.cause_id, task.faults);
        if (barred) return `"${barred}" is not an allowed cause`;
        if (component !== label.component || (fault && fault !== label.fault)) {
          return `its component and fault are not those of "${label.cause_id}"`;
        }
        if (!Object.hasOwn(testbed.benchmark.categories, label.category)) return `"${label.category}" has no weight`;
        return failedChecks.length > 0 && `its record shows a failed check: ${failedChecks.join(', ')}`;
      }),
    ),
  );
}
