import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { report } from '../../api/report.js';
import { PublicTestbed } from '../../contract/testbed.js';
import { Toolbox } from '../../harness/tools/toolbox.js';
import { writeMadeUpRun } from '../fixtures/made-up-run.js';
import { SAYS, writeToldTestbed } from '../fixtures/told-testbed.js';
import { workspace } from '../fixtures/workspace.js';
import { browserTests, eventually, savedCsv } from './pages.js';
import { stageTranscripts } from './staged-site.js';

const path = workspace();
const test = browserTests();
const labels = writeToldTestbed(path('testbed'), { perCategory: 9 });
const testbed = new PublicTestbed(path('testbed'));
const caseOf = (cause) => labels.find(({ cause_id }) => cause_id === cause).case_id;

function run(name, calls, answer, tools) {
  const answered = (label) => ({ cause_id: answer(label), usage: { tool_calls: calls, input_tokens: 900 * calls } });
  const options = { partition: 'validation', agent: { name, kind: 'model' } };
  return stageTranscripts(writeMadeUpRun(path(name), path('testbed'), answered, options), ({ case_id }) =>
    tools.map((call) => new Toolbox(testbed.evidence(case_id)).call(...call)),
  );
}
const runs = [
  run('hasty', 2, () => 'api/cpu-throttling', [['search_logs'], ['query_metrics', { component: 'api' }]]),
  run('thorough', 30, ({ cause_id }) => cause_id, [['query_metrics', { metric: 'memory_mb' }]]),
];
const site = pathToFileURL((await report({ runs, out: path('report') })).index).href;
const tab = (page, name) => page.getByRole('navigation', { name: 'Evidence' }).getByRole('link', { name });
const namesIn = (list) => list.evaluate(({ children }) => [...children].map((item) => item.ariaLabel));

test('the leaderboard says why an agent fails, and a count leads to its attempts and the links they saw', async (open) => {
  const page = await open(site);
  const why = page.getByRole('region', { name: 'Why each agent fails' });
  await why.waitFor();
  const hasty = (await savedCsv(page)).find(({ Agent }) => Agent === 'hasty');
  expect(hasty).toMatchObject({ 'Blamed: a reaction': '2', 'The cause: never looked': '2' });
  const column = (await why.getByRole('columnheader').allTextContents()).indexOf('A reaction');
  await why
    .getByRole('row', { name: 'hasty' })
    .getByRole('cell')
    .nth(column - 1)
    .getByRole('link')
    .click();
  await page.getByText('failed: a reaction').waitFor();
  const deep = ['store/cpu-throttling', 'store/memory-leak'].map(caseOf);
  await eventually(async () => (await page.locator('.case-table tbody code').allTextContents()).sort()).toEqual(
    deep.toSorted(),
  );

  await page.goto(`${site}#/cases/${deep[0]}?tab=attempts&reveal=1&a=0&b=1`);
  const failed = page.getByRole('article', { name: 'hasty' }).getByRole('region', { name: 'Why it failed' });
  await failed.getByRole('heading', { name: 'Why it failed: a reaction' }).waitFor();
  expect(await failed.getByRole('listitem').locator('a, .muted').allTextContents()).toEqual([
    ...['store', 'never looked', 'api', 'shown by call 2', 'web', 'shown by call 1'],
  ]);
  await page.getByRole('article', { name: 'thorough' }).getByRole('region', { name: 'What it saw' }).waitFor();
});

test('accuracy is drawn against calls or tokens', async (open) => {
  const page = await open(site);
  const titles = (axis) => page.getByRole('region', { name: `${axis} against accuracy` }).locator('.spot title');
  await eventually(() => titles('Calls').first().textContent()).toMatch(/^thorough: 100.0% .*, 30$/);
  await page.getByRole('button', { name: 'Tokens' }).click();
  await eventually(() => titles('Tokens').last().textContent()).toMatch(/^hasty: .*, 1.8K$/);
});

test('nothing of a story is loaded before Reveal, and then each link leads to what it cites', async (open) => {
  const page = await open(`${site}#/testbed`);
  const loaded = [];
  page.on('request', (request) => loaded.push(request.url()));
  await page.goto(`${site}#/cases/${caseOf('store/memory-leak')}?tab=attempts&answers=1`);
  await page.getByRole('article', { name: 'hasty' }).waitFor();
  expect(await page.locator('main').innerText()).not.toMatch(/Why it failed|Chain|reaction/);
  expect(
    loaded
      .map((url) => /data\/(\w+)/.exec(url)?.[1])
      .filter((kind) => /truth|postmortems|failures|attempts/.test(kind)),
  ).toEqual(['attempts']);

  await page.getByRole('button', { name: 'Reveal' }).click();
  await tab(page, 'Chain').click();
  const chain = page.getByRole('list', { name: 'Chain' });
  expect(await namesIn(chain)).toEqual(['store', 'api', 'web', 'users']);
  expect(await chain.getByRole('listitem', { name: 'api' }).innerText()).toContain('reaction, like cpu-throttling');
  for (const [cited, shown, text] of [
    ['memory_mb of api', '.chart.highlighted', 'memory_mb'],
    ['slow request', '.logs [role=option]', 'slow request took 412 ms'],
    ['in trace', '.waterfall [aria-selected=true]', 'web'],
  ]) {
    await chain.getByRole('link', { name: cited }).click();
    await eventually(() => page.locator(shown).textContent()).toContain(text);
    await page.goBack();
  }
});

test('victims and bystanders follow the chain, and a case with no fault has its bystanders', async (open) => {
  const page = await open(`${site}#/cases/${caseOf('web/memory-leak')}?tab=chain&reveal=1`);
  expect(await page.getByRole('region', { name: 'Victims' }).getByRole('link').textContent()).toBe('api');
  await page.goto(`${site}#/cases/${caseOf('none')}?tab=chain&reveal=1`);
  await page.getByText('there is no chain').waitFor();
  const bystander = page.getByRole('region', { name: 'store/memory-leak' });
  expect(await bystander.innerText()).toContain(SAYS);
  await bystander.getByRole('link', { name: 'memory_mb of store' }).click();
  await page.getByRole('figure', { name: 'memory_mb of store' }).waitFor();
});
