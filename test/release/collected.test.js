import { appendFileSync, cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { freeze, review, revise, verify } from '../../api/index.js';
import { verificationText } from '../../cli/text/release.js';
import { hasGuessableSeed } from '../../release/provenance.js';
import { imported, START_S, writeIncident } from '../fixtures/incident-files.js';
import { workspace } from '../fixtures/workspace.js';

const path = workspace();
for (const [i, name] of ['a', 'b'].entries())
  writeIncident(path('incidents', name), { 'm.csv': `time,component,cpu\n${START_S},api,${i}\n` }, { name });
const say = (testbed, id, cause) => review({ testbed, verdicts: [{ case: id, reviewer: 'first', cause }] });

let disputed;
let frozen;
beforeAll(async () => {
  await imported({ path: path('incidents'), out: path('bed'), seed: 'spring' });
  [disputed] = (await say(path('bed'), 'a', 'web/hang')).cases;
  frozen = await freeze({ testbed: path('bed'), release: '1.0.0', out: path('release'), workers: 1 });
});

test('a guessable seed of an import gets a warning, and a drawn one does not', async () => {
  expect(frozen.warnings).toContainEqual(expect.stringContaining('The seed is guessable'));
  expect(readFileSync(path('release/public/CARD.md'), 'utf8')).toContain('chosen by hand');
  await imported({ path: path('incidents'), out: path('drawn'), seed: undefined });
  expect(hasGuessableSeed({ hiddenDir: path('drawn/hidden') })).toBe(false);
});

test('reproduction fails where no case can be made again, though the files are sound', async () => {
  expect((await verify({ release: path('release') })).passed).toBe(true);
  const verification = await verify({ release: path('release'), reproduce: true, workers: 1 });
  expect(verification).toMatchObject({ passed: false, reproduction: { reproduced: 0, skipped: 2, differences: [] } });
  expect(verificationText(verification)).toContain('leave out --reproduce');
});

test('a corrected label outlasts a later review of another case', async () => {
  const correct = [{ case: disputed.case_id, cause: 'web/hang', reason: 'The web tier stalled first.' }];
  writeFileSync(path('changes.yaml'), JSON.stringify({ correct }));
  await revise({ release: path('release'), changes: path('changes.yaml'), out: path('next') });
  const { cases } = await say(path('next'), 'b', 'api/hang');
  expect(cases[0]).toMatchObject({ status: 'ruled', cause_id: 'web/hang', source_cause_id: 'api/hang' });
});

test('an altered release cannot be frozen anew', async () => {
  cpSync(path('release'), path('altered'), { recursive: true });
  appendFileSync(path('altered/hidden/labels.jsonl'), '\n');
  await expect(freeze({ testbed: path('altered'), release: '1.0.1', out: path('anew') })).rejects.toThrow(
    /been altered/,
  );
  expect(existsSync(path('anew'))).toBe(false);
});
