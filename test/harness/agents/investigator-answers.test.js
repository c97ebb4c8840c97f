import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generate } from '../../../api/generate.js';
import { packagePath } from '../../../contract/package.js';
import { PublicTestbed } from '../../../contract/testbed.js';
import { investigator } from '../../../harness/agents/built-in/investigator/investigator.js';
import { workspace } from '../../fixtures/workspace.js';

const at = workspace();
/** By spec and case: the cause that version 2 of the investigator named, and a digest of its whole answer. */
const HELD = JSON.parse(readFileSync(packagePath('test', 'fixtures', 'investigator-answers.json')));

test.each([{ spec: 'smoke' }, { spec: 'demo', cases: 18 }, { spec: 'standard', cases: 9 }])(
  "the investigator's answers on $spec stay as they were",
  async (options) => {
    const out = at(options.spec);
    await generate({ ...options, seed: 'golden', out, workers: 1 });
    const testbed = new PublicTestbed(out);
    const answers = testbed.index.map(({ case_id }) => {
      const answer = investigator.diagnose(testbed.evidence(case_id), { repeat: 0, priors: {} });
      const digest = createHash('sha256').update(JSON.stringify(answer)).digest('hex');
      return [case_id, `${answer.cause_id} ${digest.slice(0, 16)}`];
    });
    expect(Object.fromEntries(answers), 'Mend the code, and leave the stored answers.').toEqual(HELD[options.spec]);
  },
  600_000,
);
