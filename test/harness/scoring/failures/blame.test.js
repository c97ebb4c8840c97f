import { expect, test } from 'vitest';
import { blameOf } from '../../../../harness/scoring/failures/blame.js';

const faults = [
  { id: 'leak', category: 'memory' },
  { id: 'tight-probe', category: 'platform' },
  { id: 'bad-release', category: 'release' },
];
const key = { label: { change: 'c1', site: 'web' }, rightCauses: ['db/leak'], faults };
const story = {
  chain: [
    { entity: 'db', role: 'cause', fault: 'leak' },
    { entity: 'cart', role: 'reaction', fault: 'tight-probe' },
    { entity: 'api', role: 'passage' },
    { entity: 'web', role: 'passage' },
  ],
  victims: ['search', 'mail'],
  bystanders: [
    { cause_id: 'ads/leak', change: 'c2', chain: [{ entity: 'ads' }, { entity: 'banner' }] },
    { cause_id: 'api/leak', chain: [] },
    { cause_id: 'search/tight-probe', chain: [] },
  ],
};
const time = '2026-01-01T00:00:20.000Z';
const changes = ['db', 'ads', 'web', 'mail', 'docs'].map((component, i) => ({
  id: `c${i + 1}`,
  component,
  kind: 'deploy',
  time,
}));
const answered = (cause_id, more) => ({ status: 'answered', cause_id, ...more });

test.each([
  ['db/tight-probe', 'wrong-fault'],
  ['db', 'wrong-fault'],
  ['cart/tight-probe', 'reaction'],
  ['cart/leak', 'reaction'],
  ['api/tight-probe', 'link'],
  ['web/leak', 'site'],
  ['search/leak', 'victim'],
  ['mail/leak', 'victim'],
  ['ads/leak', 'bystander'],
  ['ads/bad-release', 'bystander'],
  ['api/leak', 'bystander'],
  ['banner/leak', 'bystander'],
  ['web/bad-release', 'innocent-change'],
  ['mail/bad-release', 'innocent-change'],
  ['docs/leak', 'innocent-change'],
  ['tax/bad-release', 'other'],
  ['none', 'none'],
])('the answer %s blames: %s', (cause, blamed) => {
  expect(blameOf(answered(cause), key, story, changes)).toBe(blamed);
});

test('an answer that cites an innocent change at the site blames the change', () => {
  const citations = [{ kind: 'change', component: 'web', time }];
  expect(blameOf(answered('web/leak', { citations }), key, story, changes)).toBe('innocent-change');
});

test('an attempt that did not answer blames nothing', () => {
  expect(blameOf({ status: 'timeout', cause_id: null }, key, story, changes)).toBe('no-answer');
});

test('a false alarm blames a bystander, a change or something else', () => {
  const calm = { label: { site: null }, rightCauses: ['none'], faults };
  const blamed = (cause) => blameOf(answered(cause), calm, { ...story, chain: [], victims: [] }, changes);
  expect(['ads/leak', 'db/leak', 'cart/leak'].map(blamed)).toEqual(['bystander', 'innocent-change', 'other']);
});
