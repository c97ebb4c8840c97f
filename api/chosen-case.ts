import { InputError, unknownName } from '../contract/errors.js';
import { PublicTestbed } from '../contract/testbed.js';

/** The folder of the case that `--case` names. */
export function chosenCaseDir(path: string, caseId: string): string {
  const testbed = new PublicTestbed(path);
  const known = testbed.index.map((row) => row.case_id);
  if (!known.includes(caseId)) throw new InputError(`--case: ${unknownName('case', caseId, known)}`);
  return testbed.caseDir(caseId);
}
