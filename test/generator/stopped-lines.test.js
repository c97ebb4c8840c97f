import { expect, test } from 'vitest';
import { logPattern } from '../../contract/log-pattern.js';
import { checkCitation } from '../../harness/scoring/citations.js';
import { deepCase } from '../fixtures/deep-case.js';
import { workspace } from '../fixtures/workspace.js';

const at = workspace();

test('a line that stops is in the story, and counts as evidence where one that goes on does not', async () => {
  const wanted = { category: 'platform', fault: 'stuck-discovery', difficulty: 'easy', seed: 'stop' };
  const { label, record, evidence } = await deepCase(at, wanted);
  const { component } = label;
  const [{ says, citations }] = record.story.chain;
  const cited = citations.find(({ contains }) => says.includes(`stopped logging "${contains}"`));
  expect(cited).toMatchObject({ kind: 'log', component, from: evidence.task.window.start });
  expect(checkCitation(cited, evidence, record)).toEqual({ exists: true, changed: true });
  expect(checkCitation({ ...cited, from: record.onset }, evidence, record).exists).toBe(false);

  const stopped = new Set(record.changed.stopped.map(({ pattern }) => pattern));
  const levels = evidence.logs.flatMap(({ message, level }) => (stopped.has(logPattern(message)) ? level : []));
  expect(new Set(levels)).toEqual(new Set(['info']));

  const { component: elsewhere, message } = evidence.logs.findLast(
    (line) => line.component !== component && /endpoints"?[=:]/.test(line.message),
  );
  const [contains] = /endpoints"?[=:]/.exec(message);
  expect(checkCitation({ kind: 'log', component: elsewhere, contains }, evidence, record).changed).toBe(false);
});
