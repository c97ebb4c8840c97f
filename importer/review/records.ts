import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  PROVENANCE_FILE,
  type Provenance,
  provenanceSchema,
  REVIEWS_FILE,
  type Verdict,
  verdictSchema,
} from '../../contract/collected.js';
import { readJson, readJsonLines, writeJsonLines } from '../../contract/json-files.js';

/** Only a collected case has one. */
export function readProvenance(hiddenDir: string, caseId: string): Provenance | undefined {
  const path = join(hiddenDir, 'cases', caseId, PROVENANCE_FILE);
  return existsSync(path) ? readJson(path, provenanceSchema) : undefined;
}

export function readVerdicts(hiddenDir: string): Verdict[] {
  const path = join(hiddenDir, REVIEWS_FILE);
  return existsSync(path) ? readJsonLines(path, verdictSchema) : [];
}

export function writeVerdicts(hiddenDir: string, verdicts: Verdict[]): void {
  writeJsonLines(join(hiddenDir, REVIEWS_FILE), verdicts);
}
