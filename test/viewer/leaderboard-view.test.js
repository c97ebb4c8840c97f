import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { leaderboard } from '../../api/leaderboard.js';
import { report } from '../../api/report.js';
import { view } from '../../api/view.js';
import { writeJsonLines } from '../../contract/json-files.js';
import { lockFolder } from '../../jobs/folder-lock.js';
import { writeMadeUpRun } from '../fixtures/made-up-run.js';
import { writeMadeUpTestbed } from '../fixtures/made-up-testbed.js';
import { workspace } from '../fixtures/workspace.js';
import { browserTests, eventually, savedCsv } from './pages.js';
import { MARKUP } from './staged-site.js';

const path = workspace();
const test = browserTests();
const labels = writeMadeUpTestbed(path('testbed'), { perCategory: 18 });
const rejection = {
  reason: 'impact',
  detail: 'Nobody felt it.',
  system: 'made-up',
  category: 'memory',
  difficulty: 'hard',
};
writeJsonLines(path('testbed/hidden/rejected.jsonl'), [{ ...rejection, fault: 'memory-leak', component: 'api' }]);

const store = (folder, name, cost_usd, answer, options) =>
  writeMadeUpRun(path(folder), path('testbed'), (label) => ({ cause_id: answer(label), usage: { cost_usd } }), {
    agent: { name },
    ...options,
  });
const missesHardLeaks = (label) =>
  label.category === 'memory' && label.difficulty === 'hard' ? 'none' : label.cause_id;
const runs = [
  store('best', 'best', 0.1, (label) => label.cause_id),
  store('dear', 'dear', 0.5, missesHardLeaks),
  store('idle', `=${MARKUP}`, 0, () => 'none'),
];
const tuning = store('tuning', 'tuning', 0, () => 'none', { partition: 'validation' });
const site = pathToFileURL((await report({ runs: [...runs, tuning], out: path('site'), reveal: true })).index).href;
const listedIds = (page) => page.locator('.case-table tbody code').allTextContents();
const hardLeaks = labels
  .filter((label) => label.partition === 'test' && missesHardLeaks(label) !== label.cause_id)
  .map(({ case_id }) => case_id)
  .sort();

test("the bars are the scorer's intervals, with its ties, floors and frontier", async (open) => {
  const { rows, floors } = await leaderboard({ runs });
  const page = await open(site);
  const drawn = page.getByRole('region', { name: 'Ranking' }).locator('tbody tr');
  for (const [i, { name, score }] of rows.entries()) {
    const [scale, range, floor] = await Promise.all(
      ['.interval', '.range', '.floor:not(.chance)'].map((part) => drawn.nth(i).locator(part).boundingBox()),
    );
    const share = (x) => (x - scale.x) / scale.width;
    expect(await drawn.nth(i).getByRole('rowheader').textContent()).toBe(name);
    expect([range.x, range.x + range.width, floor.x].map(share)).toEqual(
      [score.accuracy.low, score.accuracy.high, floors.do_nothing].map((value) => expect.closeTo(value, 2)),
    );
  }
  expect(await drawn.locator('.ties').allTextContents()).toEqual(['dear', 'best', '–']);
  expect(await page.locator('.spot.best text').allTextContents()).toEqual(['best', `=${MARKUP}`]);
});

test('runs of another partition get a board of their own', async (open) => {
  const page = await open(site);
  await page.getByLabel('Partition and protocol').selectOption('1');
  await eventually(() =>
    page.getByRole('region', { name: 'Ranking' }).getByRole('rowheader').allTextContents(),
  ).toEqual(['tuning']);
});

test('a cell of the heat map or of the confusions leads to exactly its cases', async (open) => {
  const page = await open(`${site}#/leaderboard?difficulty=hard&agent=1`);
  await page
    .getByRole('region', { name: 'By category' })
    .getByRole('row', { name: /^dear/ })
    .getByRole('link', { name: '0%', exact: true })
    .click();
  await eventually(() => listedIds(page)).toEqual(hardLeaks);
  await page.goBack();
  await page.getByTitle('memory answered as none').click();
  await eventually(() => listedIds(page)).toEqual(hardLeaks);
});

test('the list can keep to the cases where two agents disagree, and saves them as CSV', async (open) => {
  const page = await open(`${site}#/cases?a=0&b=1`);
  await page.getByLabel('Where they disagree').check();
  await eventually(() => listedIds(page)).toEqual(hardLeaks);
  expect(await page.locator('.case-table').innerHTML()).not.toMatch(/memory/);
  const [blind] = await savedCsv(page);
  expect(blind).toEqual({
    case_id: hardLeaks[0],
    partition: 'test',
    system: 'made-up',
    difficulty: 'hard',
    'best outcome': 'right',
    'dear outcome': 'wrong',
  });
  await page.goto(`${site}#/cases?category=memory&difficulty=hard&partition=test&causes=1`);
  await page.getByRole('columnheader', { name: 'Cause' }).waitFor();
  const [row] = await savedCsv(page);
  expect(row).toMatchObject({ category: 'memory', dear: 'none', 'dear outcome': 'wrong', [`'=${MARKUP}`]: 'none' });
});

test("the testbed's page has its card, coverage, audit and rejected scenarios", async (open) => {
  const page = await open(`${site}#/testbed`);
  await page.getByText('Made-up cases.').waitFor();
  await page.getByRole('link', { name: 'Coverage' }).click();
  expect(
    await page
      .getByRole('region', { name: 'by partition' })
      .getByRole('row', { name: 'memory' })
      .getByRole('link')
      .allTextContents(),
  ).toEqual(['6', '12']);
  await page.getByRole('link', { name: 'Audit' }).click();
  await page.getByText('have not been audited').waitFor();
  await page.getByRole('link', { name: 'Rejected' }).click();
  await page.getByText('Nobody felt it.').waitFor();
});

test('the theme follows the system until it is chosen, and text has enough contrast in both', async (open) => {
  const page = await open(site, { colorScheme: 'dark' });
  const luminance = (name) =>
    page.evaluate((variable) => {
      const channels = getComputedStyle(document.documentElement)
        .getPropertyValue(`--${variable}`)
        .trim()
        .replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3')
        .match(/\w\w/g);
      const [r, g, b] = channels.map((hex) => ((Number.parseInt(hex, 16) / 255 + 0.055) / 1.055) ** 2.4);
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    }, name);
  for (const [other, dark] of [
    ['light', true],
    ['dark', false],
  ]) {
    const button = page.getByRole('button', { name: `Use the ${other} theme` });
    await button.waitFor();
    const background = await luminance('card');
    expect(background < 0.5).toBe(dark);
    for (const name of ['text', 'muted', 'accent', 'slow-text', 'failing-text', 'down-text', 'cause']) {
      const ratio = (await luminance(name)) / background;
      expect(Math.max(ratio, 1 / ratio), name).toBeGreaterThan(4.5);
    }
    await button.click();
  }
});

test('a served page follows a run as it goes, stops and is taken up again, with no reload', async (open) => {
  const going = store('going', 'going', 0, (label) => label.cause_id, { partition: 'validation' });
  const file = path('going/results.jsonl');
  const results = readFileSync(file, 'utf8');
  const middleOfThirdLine = results.indexOf('\n', results.indexOf('\n') + 1) + 20;
  const first = JSON.parse(results.slice(0, results.indexOf('\n')));
  writeJsonLines(file, [{ ...first, status: 'infrastructure', cause_id: null }]);
  const viewer = await view({ testbed: path('testbed'), runs: [going] });
  onTestFinished(viewer.close);
  const page = await open(`${viewer.url}#/cases/${first.case_id}?tab=attempts&reveal=1`);
  await page.getByText('Stopped: 1 of 18 attempts').waitFor();
  await page.getByText('No answer: infrastructure').waitFor();
  const unlock = lockFolder(going);
  writeJsonLines(file, [first]);
  await page.getByText('Following: 1 of 18 attempts').waitFor();
  await eventually(() => page.locator('.answer-id').textContent()).toBe(`✓${first.cause_id}`);
  writeFileSync(file, results.slice(0, middleOfThirdLine));
  await page.getByText('Following: 2 of 18 attempts').waitFor();
  unlock();
  await page.getByText('stopped at 2 of 18').waitFor();
  await page.getByRole('link', { name: 'Leaderboard' }).click();
  appendFileSync(file, results.slice(middleOfThirdLine));
  await eventually(() => page.locator('.rank').textContent()).toBe('1');
});
