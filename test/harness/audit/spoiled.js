import { PublicTestbed } from '../../../contract/testbed.js';
import { readSubject } from '../../../harness/audit/subject.js';
import { writeSpoiledTestbed } from '../../fixtures/spoiled-testbed.js';
import { workspace } from '../../fixtures/workspace.js';

/** Call it at the top level. `spoiled` changes cases before they are written, and `onDisk` changes files after. */
export function spoiledSubjects() {
  const path = workspace();
  let made = 0;
  async function spoiled(spoil, { onDisk, reading, ...options } = {}) {
    const dir = path(`bed-${made++}`);
    const labels = writeSpoiledTestbed(dir, spoil, { perCategory: 2, validation: 1, ...options });
    onDisk?.(dir, labels);
    return readSubject(new PublicTestbed(dir), { workers: 1, ...reading });
  }
  return { spoiled, pilot: { scratchDir: path(), workers: 1 } };
}

/** A check's findings, each as one line with its details. */
export function said({ findings }) {
  return findings.map(({ severity, message, details }) => `${severity}: ${message} ${details.join(' | ')}`).join('\n');
}
