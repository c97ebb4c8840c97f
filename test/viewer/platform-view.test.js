import { writeFileSync } from 'node:fs';
import { afterAll, expect } from 'vitest';
import { generate } from '../../api/generate.js';
import { view } from '../../api/view.js';
import { HiddenTestbed, PublicTestbed } from '../../contract/testbed.js';
import { writeMadeUpRun } from '../fixtures/made-up-run.js';
import { workspace } from '../fixtures/workspace.js';
import { browserTests, eventually } from './pages.js';

const path = workspace();
const test = browserTests();
const spec = {
  extends: 'expert-demo',
  cases: 2,
  categories: { nodes: 1, changes: 1 },
  faults: ['lost-node', 'load-shifting-flag'],
  difficulty: { easy: 1 },
  split: { validation: 1 },
  window: { evidence_s: 180, recovery_s: 120 },
};
writeFileSync(path('spec.yaml'), JSON.stringify(spec));
await generate({ spec: path('spec.yaml'), seed: 'viewed', out: path('testbed'), workers: 1 });
const testbed = new PublicTestbed(path('testbed'));
const [lost, flagged] = spec.faults.map((fault) => {
  const label = new HiddenTestbed(testbed).labels().find((one) => one.fault === fault);
  return { ...label, evidence: testbed.evidence(label.case_id) };
});
const nearOnly = ({ case_id, cause_id }) => (case_id === lost.case_id ? cause_id : 'none');
const runs = [writeMadeUpRun(path('run'), path('testbed'), nearOnly, { partition: 'validation' })];
const viewer = await view({ testbed: path('testbed'), runs });
afterAll(viewer.close);
const address = ({ case_id }, query) => `${viewer.url}#/cases/${case_id}${query}`;
const tab = (page, name) => page.getByRole('navigation', { name: 'Evidence' }).getByRole('link', { name });

test('pods lie on their nodes and zones beside the call graph, and a node leads to its events', async (open) => {
  const { nodes, components } = lost.evidence.topology;
  const { name, zone, components: held } = nodes.find((node) => node.name === lost.component);
  const page = await open(address(lost, '?tab=nodes&t=0'));
  const node = page.getByRole('region', { name: zone, exact: true }).getByRole('region', { name, exact: true });
  await node.locator('.pod').first().waitFor();
  expect(held).toEqual(expect.arrayContaining(await node.locator('.pod:not(.passing, .down)').allTextContents()));
  expect(await node.getByRole('heading').textContent()).toBe(name);
  expect(await page.locator('.node').count()).toBe(components.length);
  expect(await page.locator('main').innerText()).not.toMatch(/lost-node|\bcause\b|\bsite\b|Chain/);
  await page.getByLabel('Time', { exact: true }).press('End');
  await node.getByRole('heading').getByText('NotReady').waitFor();
  expect(await node.locator('.pod.down').count()).toBeGreaterThan(0);
  await node.getByRole('link', { name, exact: true }).click();
  await tab(page, 'Events').click();
  await page.getByRole('option').filter({ hasText: 'NodeNotReady' }).first().click();
  await page.getByRole('link', { name: `The metrics of ${name}` }).click();
  await page.getByRole('figure', { name: `up of ${name}` }).waitFor();
});

test('after Reveal, the chain goes from the change to the users, and each link leads to its evidence', async (open) => {
  const { change, evidence } = flagged;
  const page = await open(viewer.url);
  await page.getByRole('region', { name: 'By hops' }).getByRole('link', { name: '0%', exact: true }).click();
  await eventually(() => page.locator('.case-table tbody code').allTextContents()).toEqual([flagged.case_id]);
  await page.goto(address(flagged, '?tab=changes'));
  const changed = page.getByRole('row', { name: change });
  const { diff } = evidence.changes.find(({ id }) => id === change);
  await eventually(() => changed.getByRole('listitem').allTextContents()).toEqual(
    diff.map((line) => line.replace('->', '→')),
  );
  expect(await page.getByText('carried the fault').count()).toBe(0);
  await page.getByRole('button', { name: 'Reveal' }).click();
  await tab(page, 'Chain').click();
  const links = page.getByRole('list', { name: 'Chain' }).locator('> li');
  await links.first().waitFor();
  const { chain } = new HiddenTestbed(testbed).record(flagged.case_id).story;
  const names = await links.evaluateAll((all) => all.map((link) => link.getAttribute('aria-label')));
  expect(names).toEqual([change, ...chain.map(({ entity }) => entity), 'users']);
  await links.first().getByRole('link').click();
  await page.locator('tr.chosen').getByText('carried the fault').waitFor();
  const shown = {
    metric: '.chart.highlighted',
    log: '.logs [role=option]',
    span: '.waterfall',
    change: 'tr.chosen',
  };
  for (const [i, { citations }] of chain.entries()) {
    await page.goBack();
    await links
      .nth(i + 1)
      .locator('.citations a')
      .first()
      .click();
    await page.locator(shown[citations[0].kind]).first().waitFor();
  }
  await tab(page, 'Proof').click();
  await page.getByText('The cause had a flag change just before the onset.').waitFor();
  expect(await page.locator('.evidence').innerText()).not.toMatch(/[{}]|rises_|cacheBypass/);
});
