import { sha256 } from '../contract/digest.js';
import { caseDigest, readStoredFile, storedFilesIn } from '../contract/evidence.js';
import type { Label } from '../contract/label.js';
import { readRevisions } from '../contract/revision.js';
import type { WholeTestbed } from './copy-testbed.js';
import { remakeCases, type Working } from './remake-cases.js';
import type { Remade } from './remake-job.js';

export interface Reproduction {
  reproduced: number;
  /** Corrections of labels that were replayed. */
  corrections: number;
  /** Collected cases, and those run in containers. */
  skipped: number;
  differences: { case_id: string; what: string }[];
}

/** Makes each virtual case again from the hidden seed, replays the corrections, and compares it with what is stored. */
export async function reproduce({ testbed, hidden }: WholeTestbed, working: Working): Promise<Reproduction> {
  const labels = hidden.labels();
  const virtual = labels.filter(({ runtime }) => runtime === 'virtual');
  const corrections = readRevisions(hidden.hiddenDir).filter(({ kind }) => kind === 'correct');
  const result: Reproduction = {
    reproduced: 0,
    corrections: 0,
    skipped: labels.length - virtual.length,
    differences: [],
  };

  function differenceOf(label: Label, remade: Remade | null): string | undefined {
    if (!remade) return 'the seed gives no such case';
    if ('reason' in remade) return `it fails the ${remade.reason} check`;
    const dir = testbed.caseDir(label.case_id);
    const stored = caseDigest(storedFilesIn(dir), (file) => sha256(readStoredFile(dir, file)));
    if (remade.packed.sha256 !== stored) return 'the seed gives other evidence';
    const own = corrections.filter(({ cases }) => cases.includes(label.case_id));
    const cause = own.reduce((id, { was, now = id }) => (was === id ? now : id), remade.label.cause_id);
    result.corrections += own.length;
    if (cause !== label.cause_id) return `the seed and the corrections give the label ${cause}, not ${label.cause_id}`;
    return remade.label.family === label.family ? undefined : 'the seed gives another family';
  }

  await remakeCases(hidden.hiddenDir, virtual, working, (label, remade) => {
    const what = differenceOf(label, remade);
    if (what) result.differences.push({ case_id: label.case_id, what });
    else result.reproduced++;
  });
  result.differences.sort((a, b) => (a.case_id < b.case_id ? -1 : 1));
  return result;
}
