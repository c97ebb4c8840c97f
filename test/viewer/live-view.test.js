import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { report } from '../../api/report.js';
import { writeMadeUpRun } from '../fixtures/made-up-run.js';
import { writeMadeUpTestbed } from '../fixtures/made-up-testbed.js';
import { workspace } from '../fixtures/workspace.js';
import { browserTests, eventually, savedCsv } from './pages.js';
import { liveResult, MARKUP } from './staged-site.js';

const path = workspace();
const test = browserTests();
const labels = writeMadeUpTestbed(path('testbed'), { perCategory: 9 });
const store = (name, answer) =>
  writeMadeUpRun(path(name), path('testbed'), answer, {
    partition: 'validation',
    protocol: { live: true },
    agent: { name },
  });
const runs = [
  store('clumsy', (label) => ({ ...liveResult(label, -0.5), latency_ms: 10 })),
  store('handy', (label) => ({ ...liveResult(label, 0.75), cause_id: 'none', latency_ms: 100 })),
];
const site = pathToFileURL((await report({ runs, out: path('site') })).index).href;

test('a live board is ranked by harm avoided, which leads to an attempt’s actions over the three curves', async (open) => {
  const page = await open(site);
  const rows = page.getByRole('region', { name: 'Ranking' }).locator('tbody tr');
  await eventually(() => rows.locator('.headline').allTextContents()).toEqual(['75.0%', '-50.0%']);
  const [scale, floor, estimate] = await Promise.all(
    ['.interval', '.floor', '.estimate'].map((part) => rows.last().locator(part).boundingBox()),
  );
  expect([floor, estimate].map(({ x }) => (x - scale.x) / scale.width)).toEqual([
    expect.closeTo(0.5, 1),
    expect.closeTo(0.25, 1),
  ]);
  await page.getByRole('region', { name: 'Time against harm avoided' }).waitFor();
  expect(await savedCsv(page)).toMatchObject([
    {
      Agent: 'handy',
      'Harm avoided': '0.75',
      'Exact cause': '0.33333333',
      Resolved: '1',
      'Time to mitigate (s)': '30',
    },
    { Agent: 'clumsy', 'Harm avoided': '-0.5', 'Exact cause': '1', Resolved: '0', 'Harm with no fault': '7' },
  ]);

  await rows.first().locator('.headline').click();
  const live = labels
    .filter(({ partition, fault }) => partition === 'validation' && fault)
    .map(({ case_id }) => case_id);
  await eventually(() => page.locator('.case-table tbody code').allTextContents()).toEqual(live.sort());
  await page.getByRole('link', { name: '75% avoided' }).first().click();
  const actions = page.getByRole('article', { name: 'handy' }).getByRole('region', { name: 'Actions' });
  await eventually(() => actions.locator('.key-curve').allTextContents()).toEqual([
    'doing nothing, 4,000 in all',
    'the remedy, 200 in all',
    'the agent, 1,150 in all',
  ]);
  expect(await actions.getByRole('listitem').allTextContents()).toEqual([
    `+30 s restart ${MARKUP}`,
    '+300 s scale api 3',
  ]);
  const placeOfActions = () =>
    actions.evaluate((section) => {
      const whole = section.querySelector('.curve.nothing').getBoundingClientRect();
      const lines = [...section.querySelectorAll('.action path')];
      return lines.map((line) => Math.round((600 * (line.getBoundingClientRect().x - whole.x)) / whole.width));
    });
  await eventually(placeOfActions).toEqual([30, 300]);

  await page.getByRole('button', { name: 'Hide the cause' }).click();
  await page.getByRole('button', { name: 'Show the answers' }).click();
  await actions.getByText('scale').waitFor();
  expect(await actions.innerText()).not.toMatch(/remedy|avoided|Resolved/);
});
