import { beforeAll, expect, test } from 'vitest';
import { seriesOf } from '../../../contract/metrics.js';
import { checkOpenGenerator, checkOpenLabels } from '../../../harness/audit/checks/learners.js';
import { fitExtraTrees } from '../../../harness/audit/learner/extra-trees.js';
import { fitLearner } from '../../../harness/audit/learner/learner.js';
import { symptomsOf } from '../../../harness/audit/symptoms/symptoms.js';
import { stagedIncident } from '../../fixtures/staged-incident.js';
import { stagedPlatform } from '../../fixtures/staged-platform.js';
import { spoiledSubjects } from './spoiled.js';

const { spoiled } = spoiledSubjects();
const blank = (profile) => ({ ...profile, symptoms: new Map([['none', new Map()]]) });
const asked = (evidence) => ({ task: evidence.task, symptoms: symptomsOf(evidence, seriesOf(evidence.metrics)) });

let sound;
beforeAll(async () => {
  sound = await spoiled(undefined, { perCategory: 8, validation: 4 });
});

test('a learner trained on fresh cases warns where they teach it the faults, and not where they teach nothing', async () => {
  const { cases } = await spoiled(undefined, { perCategory: 6, validation: 6, salt: 'fresh' });
  const taught = await checkOpenGenerator(sound, async () => cases);
  expect([taught.status, taught.shortcuts[0].accuracy]).toEqual(['warned', expect.closeTo(1)]);
  expect((await checkOpenGenerator(sound, async () => cases.map(blank))).status).toBe('passed');
});

test('a learner trained on the public labels warns, and is never taught a secret one', () => {
  expect(checkOpenLabels(sound)).toMatchObject({ status: 'warned', shortcuts: [{ id: 'open-labels', cases: 12 }] });
  const cases = sound.cases.map((profile) => (profile.label.partition === 'test' ? profile : blank(profile)));
  expect(checkOpenLabels({ ...sound, cases }).status).toBe('passed');
  expect(checkOpenLabels({ ...sound, cases: sound.cases.slice(0, 8) }).status).toBe('not-applicable');
});

test('it learns from traces alone, and carries that to a component that was never the cause', () => {
  const lessonOf = (component, fault, hop) => ({
    ...asked(stagedIncident({ hops: () => ({ [component]: hop }) })),
    label: { cause_id: `${component}/${fault}`, fault },
  });
  const kinds = { 'network-delay': { linkMs: 400 }, 'packet-loss': { code: 'UNAVAILABLE', unreached: true } };
  const at = (component) => Object.entries(kinds).map(([fault, hop]) => lessonOf(component, fault, hop));
  const answer = fitLearner(new Array(4).fill(at('api')).flat());
  expect(at('store').map(answer)).toEqual(['store/network-delay', 'store/packet-loss']);
});

test("on a platform it is shown nodes, changes, and the site by way of an entity's node", () => {
  const { symptoms } = asked(
    stagedPlatform({
      hops: () => ({ store: { code: 'INTERNAL' } }),
      metrics: { 'node-1': { disk_used_ratio: 1 } },
      changes: [{ time: '2026-01-01T00:00:55Z', component: 'reports', kind: 'config', diff: ['pool: 40 -> 4'] }],
    }),
  );
  const shown = ['node most disk_used_ratio rises', 'diff pool down far', 'near neighbour site'];
  expect(shown.filter((name) => symptoms.get('reports').has(name))).toEqual(shown);
  expect(shown.filter((name) => symptoms.get('mailer').has(name))).toEqual([]);
});

test('the trees find that two signs count only together, and the same each time', () => {
  const examples = Array.from({ length: 120 }, (_, i) => ({
    features: new Map(Object.entries({ near: i % 2, moved: (i >> 1) % 2, noise: (i % 7) / 7 })),
    isRight: i % 4 === 3 || i % 13 === 12,
  }));
  const votes = () => fitExtraTrees(examples, [])(examples.slice(0, 4).map(({ features }) => features));
  expect(votes().map(Math.round)).toEqual([0, 0, 0, 1]);
  expect(votes()).toEqual(votes());
});
