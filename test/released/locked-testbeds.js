import { expect, test } from 'vitest';
import { generate } from '../../api/generate.js';
import { PublicTestbed } from '../../contract/testbed.js';
import { differences, FIRST_RELEASE, goldenPath, LOCKED, readRows } from './digests.js';

/** The locked testbeds that take a minute or so each. */
export const LARGE = ['demo', 'standard', 'named', 'generated'];

export const broken = (what) =>
  `The promise to the first release is broken: ${what}\n` +
  'Mend the code, and leave the golden digests and the stored fixtures as they are. For the exact line, generate the ' +
  `same testbed (see LOCKED in test/released/digests.js) in a checkout of ${FIRST_RELEASE}, and compare the files.\n`;

/** Tests each of these testbeds against its golden digests, and gives a way to their folders. */
export function holdToGolden(names, at) {
  const made = new Map();

  async function testbed(name) {
    if (!made.has(name)) made.set(name, generate({ ...LOCKED[name], out: at(name), workers: 1 }));
    await made.get(name);
    return at(name);
  }

  test.each(names)(
    '%s has the evidence, labels and fingerprint of the first release',
    async (name) => {
      const dir = await testbed(name);
      const golden = readRows(goldenPath(name));
      const found = differences(dir, golden);
      expect(found.length, broken(`one seed no longer gives the same ${name} testbed.\n${found.join('\n')}`)).toBe(0);
      expect(new PublicTestbed(dir).fingerprint, broken(`${name} has another fingerprint.`)).toBe(
        golden[0].fingerprint,
      );
    },
    600_000,
  );

  return testbed;
}
