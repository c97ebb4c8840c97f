import { closeSync, openSync, readSync } from 'node:fs';
import { basename } from 'node:path';

const SEARCHED_BYTES = 1024 * 1024;
const INCIDENT_KEYS = ['cause', 'allowed_causes', 'established'].map((key) => new RegExp(`\\b${key}["']?\\s*:`));

function headOf(path: string): string {
  try {
    const file = openSync(path, 'r');
    try {
      const head = Buffer.allocUnsafe(SEARCHED_BYTES);
      return head.toString('utf8', 0, readSync(file, head));
    } finally {
      closeSync(file);
    }
  } catch {
    // The agent could not read it either.
    return '';
  }
}

/** A file that `import` takes labels from: an incident file, an editor's copy of one, or Nezha's list of faults. */
export function isLabelSource(path: string): boolean {
  if (path.endsWith('fault_list.json')) return true;
  if (!/\.(ya?ml|json)\b/i.test(basename(path))) return false;
  const text = headOf(path);
  return INCIDENT_KEYS.every((key) => key.test(text));
}

/** A table that gives a cause for one of these cases: a sheet of verdicts, answers, or a copy of labels. */
export function isAnswerTable(path: string, caseIds: ReadonlySet<string>): boolean {
  if (!/\.(csv|tsv|jsonl)\b/i.test(basename(path))) return false;
  const text = headOf(path).toLowerCase();
  return /cause.?id/.test(text) && text.split(/[^\w-]+/).some((word) => caseIds.has(word));
}
