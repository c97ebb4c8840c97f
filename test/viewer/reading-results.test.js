import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { report } from '../../api/report.js';
import { writeMadeUpRun } from '../fixtures/made-up-run.js';
import { writeMadeUpTestbed } from '../fixtures/made-up-testbed.js';
import { workspace } from '../fixtures/workspace.js';
import { browserTests, eventually, savedCsv } from './pages.js';

const path = workspace();
const test = browserTests();
const labels = writeMadeUpTestbed(path('testbed'), { perCategory: 9 });
const idsOf = (partition, wanted) =>
  labels
    .filter((label) => label.partition === partition && wanted(label))
    .map(({ case_id }) => case_id)
    .sort();
const store = (folder, name, answer, options) =>
  writeMadeUpRun(path(folder), path('testbed'), answer, { agent: { name }, ...options });
const siteOf = async (folder, runs) => pathToFileURL((await report({ runs, out: path(folder) })).index).href;

/** Easy cases are right. Medium ones have the right component, with the cause second. Hard ones have no answer. */
function mine({ difficulty, cause_id, component, fault }) {
  if (difficulty === 'easy') return cause_id;
  if (difficulty === 'hard') return { status: 'timeout' };
  return {
    cause_id: `${component ?? 'web'}/${fault === 'memory-leak' ? 'cpu-throttling' : 'memory-leak'}`,
    ranked: [cause_id],
  };
}
const theirs = ({ category, cause_id }) => (category === 'compute' ? 'store/memory-leak' : cause_id);
const validation = { partition: 'validation' };
const tuned = await siteOf('tuned', [
  store('mine', 'mine', mine, validation),
  store('theirs', '=theirs', theirs, validation),
]);
const listedIds = (page) => page.locator('.case-table tbody code').allTextContents();

/** Follows every link of the page to a list of cases, and gives each link's text with the number of cases listed. */
async function followAll(page) {
  const links = await page
    .locator('main a[href^="#/cases?"]')
    .evaluateAll((all) => all.map((a) => [a.textContent, a.getAttribute('href')]));
  return page.evaluate(async (all) => {
    const found = [];
    for (const [text, href] of all) {
      const arrived = location.hash !== href && new Promise((done) => addEventListener('hashchange', done));
      location.hash = href;
      await arrived;
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector('section[aria-label=Cases]'));
      found.push([text, document.querySelectorAll('.case-table tbody tr').length]);
    }
    return found;
  }, links);
}

test('each figure leads to exactly the cases that it counts, and none to an empty list', async (open) => {
  const page = await open(tuned);
  const faulty = ({ category }) => category !== 'none';
  for (const [table, title, wanted] of [
    ['.ranking', 'Right component', (label) => faulty(label) && label.difficulty !== 'hard'],
    ['.measures', 'Top 3', ({ difficulty }) => difficulty !== 'hard'],
    ['.measures', 'False alarms', (label) => !faulty(label) && label.difficulty === 'medium'],
    ['.measures', 'Missed incidents', (label) => faulty(label) && label.difficulty === 'hard'],
  ]) {
    await page.locator(table).waitFor();
    const column = (await page.locator(`${table} thead th`).allTextContents()).indexOf(title);
    await page.locator(`${table} tr:has(th:has-text("mine")) > :nth-child(${column + 1}) a`).click();
    await eventually(() => listedIds(page)).toEqual(idsOf('validation', wanted));
    await page.goBack();
  }
  await page.locator('.measures').waitFor();
  const followed = await followAll(page);
  expect(followed.length).toBeGreaterThan(30);
  expect(followed.filter(([, cases]) => cases === 0)).toEqual([]);
});

test('the list can keep to where one agent is wrong and another is right', async (open) => {
  const page = await open(`${tuned}#/cases`);
  await page.getByLabel('Agent', { exact: true }).selectOption('mine');
  await page.getByLabel('Outcome', { exact: true }).selectOption('Wrong');
  await page.getByLabel('Second agent', { exact: true }).selectOption('=theirs');
  await page.getByLabel('Second agent’s outcome').selectOption('Right');
  await eventually(() => listedIds(page)).toEqual(
    idsOf('validation', ({ difficulty, category }) => difficulty !== 'easy' && category !== 'compute'),
  );
});

test('the leaderboard is saved as CSV, and a count of coverage leads to its cases or nowhere', async (open) => {
  const page = await open(tuned);
  expect(await savedCsv(page)).toMatchObject([
    { Rank: '1', Agent: "'=theirs", Cases: '9', 'Exact cause': '0.66666667', 'False alarms': '0' },
    { Agent: 'mine', 'Exact cause': '0.33333333', 'Top 3': '0.66666667', 'No valid answer': '3' },
  ]);
  await page.goto(`${tuned}#/testbed?tab=coverage`);
  const memory = page.getByRole('region', { name: 'by partition' }).getByRole('row', { name: 'memory' });
  await eventually(() => memory.getByRole('cell').allTextContents()).toEqual(['3', '6']);
  expect(await memory.getByRole('link').allTextContents()).toEqual(['3']);
  expect((await followAll(page)).filter(([text, cases]) => Number(text) !== cases)).toEqual([]);
});

test('with secret labels, no figure is a link and no agent has a blank column; alike runs and boards are told apart', async (open) => {
  const partial = (folder, cases, protocol) =>
    store(folder, 'mine', theirs, { partial: true, case_ids: idsOf('test', () => true).slice(0, cases), protocol });
  const runs = [partial('a/run', 6), partial('b/run', 14), partial('c/run', 8, { repeats: 2 })];
  const page = await open(await siteOf('secret', runs));
  await page.getByText('Partial runs of 6 to 14 simulated test cases').waitFor();
  expect(await page.locator('main a[href]').count()).toBe(0);
  expect((await savedCsv(page)).map((row) => [row.Agent, row['Runs on test']]).sort()).toEqual([
    ['mine (run) #2', '3'],
    ['mine (run)', '3'],
  ]);
  expect(await page.getByLabel('Partition and protocol').locator('option').allTextContents()).toEqual([
    'test, simulated (2 runs)',
    'test, simulated, repeats 2 (1 run)',
  ]);
  await page.getByRole('link', { name: 'Cases', exact: true }).click();
  await page.getByLabel('Show the causes').check();
  await eventually(() => page.getByRole('columnheader').allTextContents()).toEqual([
    'Case',
    'Partition',
    'Difficulty',
    'Category',
    'Cause',
  ]);
});
