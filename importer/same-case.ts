import { join } from 'node:path';
import { EVIDENCE_FILES, type EvidenceFile, readStoredFile } from '../contract/evidence.js';
import type { Label } from '../contract/label.js';
import type { Destination } from './destination.js';
import type { StagedCase } from './read-recording.js';
import { readProvenance } from './review/records.js';

/** Whether the stored lines are the new ones, but for lines that come again. */
function differsByCopies(stored: string[], now: string[]): boolean {
  const seen = new Set<string>();
  let next = 0;
  for (const line of stored) {
    if (line === now[next]) next++;
    else if (!seen.has(line)) return false;
    seen.add(line);
  }
  return next === now.length;
}

function saysTheSame(file: EvidenceFile, stored: Buffer, now: Buffer): boolean {
  if (stored.equals(now)) return true;
  const [before = '', after = ''] = [stored, now].map(String);
  const substance = (task: string) => JSON.stringify({ ...JSON.parse(task), fields: null });
  if (file === 'task.json') return substance(before) === substance(after);
  return (file === 'logs.jsonl' || file === 'traces.jsonl') && differsByCopies(before.split('\n'), after.split('\n'));
}

/**
 * How a stored case stands to the one that is imported again. It is `outdated` if it holds the same evidence, but
 * repeats rows or describes its fields in other words.
 */
export function likeness(destination: Destination, earlier: Label, now: StagedCase): 'same' | 'outdated' | 'other' {
  const testbed = destination.existing?.testbed;
  const said = readProvenance(join(destination.dir, 'hidden'), now.id);
  const { causeId, accepted = [], family, category, established } = now.facts;
  // A correction may have changed the category along with the cause.
  if (!testbed || (earlier.cause_id === causeId && earlier.category !== category)) return 'other';
  const facts = JSON.stringify([causeId, accepted, family, established]);
  if (facts !== JSON.stringify([said?.cause_id, said?.accepted, earlier.family, said?.established])) return 'other';
  if (testbed.index.find((row) => row.case_id === now.id)?.sha256 === now.sha256) return 'same';
  const isAlike = (file: EvidenceFile) =>
    saysTheSame(file, readStoredFile(testbed.caseDir(now.id), file), readStoredFile(now.dir, file));
  return EVIDENCE_FILES.every(isAlike) ? 'outdated' : 'other';
}
