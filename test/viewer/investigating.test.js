import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { report } from '../../api/report.js';
import { sha256 } from '../../contract/digest.js';
import { writeMadeUpRun } from '../fixtures/made-up-run.js';
import { writeMadeUpTestbed } from '../fixtures/made-up-testbed.js';
import { workspace } from '../fixtures/workspace.js';
import { browserTests, eventually, focused, optionsOf } from './pages.js';
import { at, stageCase } from './staged-site.js';

const path = workspace();
const test = browserTests();
const labels = writeMadeUpTestbed(path('testbed'), { perCategory: 18 });
const label = labels.find((one) => one.partition === 'validation' && one.cause_id === 'api/cpu-throttling');
const healthy = labels.find((one) => one.partition === 'validation' && one.cause_id === 'none');

/** A request each second, of which one in ten is sampled. From 60 s, it fails in `api`. */
const seconds = Array.from({ length: 120 }, (_, s) => s);
const traceId = (s) => sha256(`request ${s}`).slice(0, 32);
const STACK = 'java.io.IOException: no answer\n\tat Store.get(Store.java:7)';
const logs = seconds.flatMap((s) =>
  ['web', 'api'].map((component) => {
    const failed = s >= 60 && component === 'api';
    const message = failed
      ? JSON.stringify({ msg: `request ${s} failed`, stack: STACK })
      : `request ${s} served. ${'.'.repeat(200)}`;
    return {
      time: at(s),
      component,
      instance: `${component}-0`,
      level: failed ? 'error' : 'info',
      message,
      trace_id: traceId(s),
    };
  }),
);
const spans = seconds
  .filter((s) => s % 10 === 0)
  .flatMap((s) =>
    ['web', 'api'].map((component, i) => ({
      trace_id: traceId(s),
      span_id: component,
      parent_span_id: i ? 'web' : null,
      component,
      instance: `${component}-${s === 30 ? 'spare' : 0}`,
      name: `get ${s}`,
      start: at(s),
      duration_ms: 200 - s - i,
      status: s >= 60 && i ? 'error' : 'ok',
      attributes: { 'db.system': 'postgresql' },
      ...(s >= 60 &&
        i && { events: [{ name: 'exception', time: at(s), attributes: { 'exception.stacktrace': STACK } }] }),
    })),
  );
stageCase(path('testbed'), label, { logs, spans });
const runs = [writeMadeUpRun(path('run'), path('testbed'), () => 'none', { partition: 'all' })];
const site = pathToFileURL((await report({ runs, out: path('site') })).index).href;
const address = (query = '', { case_id } = label) => `${site}#/cases/${case_id}${query}`;

const tab = (page, name) => page.getByRole('navigation', { name: 'Evidence' }).getByRole('link', { name });
const row = (page, list, text) =>
  page.getByRole('listbox', { name: list }).getByRole('option').filter({ hasText: text });
const counted = (page) => page.locator('.evidence .toolbar').getByRole('status').textContent();
const time = (page) => page.locator('.timeline output b').textContent();
const waterfall = (page) => page.locator('.waterfall-head code').getAttribute('title');

test('a failed span leads to its component’s metrics and logs at its time, whatever the filters were', async (open) => {
  const page = await open(address('?tab=traces&component=web&t=10&q=served&level=warn'));
  await page.getByLabel('With errors').check();
  await row(page, 'Traces', 'get 70').click();
  await row(page, 'Spans', 'api').click();
  const detail = page.getByRole('region', { name: 'The span' });
  expect(await detail.locator('pre').textContent()).toBe(STACK);
  expect(await detail.innerText()).toMatch(/db\.system\s+postgresql/);
  await tab(page, 'Metrics').click();
  await page.getByRole('figure', { name: 'errors_per_s of api' }).waitFor();
  expect(await time(page)).toBe('00:01:10');
  await tab(page, 'Logs').click();
  await eventually(() => counted(page)).toBe('120 of 240 lines');
  await eventually(() => page.locator('.logs').evaluate(({ scrollTop }) => scrollTop / 26)).toBe(70);
  expect(await page.locator('.node[aria-current=true]').getAttribute('aria-label')).toMatch(/^api,/);
});

test('an error line leads to its trace, or to a similar one if its own was not sampled', async (open) => {
  const page = await open(address('?tab=logs&level=error&t=60&find=nothing'));
  const detail = page.getByRole('region', { name: 'The line' });
  await row(page, 'Log lines', 'request 61 failed').click();
  expect(await detail.locator('pre').textContent()).toBe(STACK);
  await detail.getByText('was not sampled').waitFor();
  expect(await detail.getByRole('link', { name: traceId(61) }).count()).toBe(0);
  await detail.getByRole('link', { name: 'A similar trace' }).click();
  expect(await waterfall(page)).toBe(traceId(60));
  await page.goBack();
  await row(page, 'Log lines', 'request 70 failed').click();
  await detail.getByRole('link', { name: traceId(70) }).click();
  expect(await waterfall(page)).toBe(traceId(70));
  expect(await page.locator('.waterfall [aria-selected=true]').textContent()).toMatch(/^api get 70/);
  await page.getByRole('link', { name: 'Its logs' }).click();
  await eventually(() => counted(page)).toBe('2 of 240 lines');
});

test('a range, chosen or dragged on a chart, holds for the logs and the traces, and follows the slider', async (open) => {
  const page = await open(address('?tab=logs&t=45'));
  await page.getByLabel('Time range').selectOption({ label: '30 s around 00:00:45' });
  await eventually(() => counted(page)).toBe('62 of 240 lines');
  await tab(page, 'Traces').click();
  await eventually(() => counted(page)).toBe('4 traces');
  await page.getByLabel('Time', { exact: true }).fill('105');
  await eventually(() => optionsOf(page, 'Traces')).toEqual(
    [90, 100, 110].map((s) => expect.stringContaining(`get ${s}`)),
  );
  await tab(page, 'Metrics').click();
  const plot = page.getByRole('figure', { name: 'of api' }).locator('.u-over');
  const { width } = await plot.boundingBox();
  const point = (s) => ({ x: (width * s) / 120, y: 20 });
  await plot.dragTo(plot, { sourcePosition: point(25), targetPosition: point(5) });
  await tab(page, 'Traces').click();
  await eventually(() => optionsOf(page, 'Traces')).toEqual([10, 20].map((s) => expect.stringContaining(`get ${s}`)));
  await page.getByLabel('Time range').selectOption({ label: 'Whole window' });
  await eventually(() => counted(page)).toBe('12 traces');
});

test('a trace that is filtered out gives way to one of the list, and ids and pods are found by their start', async (open) => {
  const page = await open(address('?tab=traces'));
  await row(page, 'Traces', 'get 20').click();
  await eventually(() => waterfall(page)).toBe(traceId(20));
  await page.getByLabel('With errors').check();
  await eventually(() => waterfall(page)).toBe(traceId(60));
  const shortId = await page.locator('.waterfall-head code').textContent();
  await page.getByLabel('With errors').uncheck();
  for (const [sought, s] of [
    [`${shortId} `, 60],
    ['API-sp', 30],
  ]) {
    await page.getByRole('searchbox').fill(sought);
    await eventually(() => optionsOf(page, 'Traces')).toEqual([expect.stringContaining(`get ${s}`)]);
  }
  await tab(page, 'Logs').click();
  for (const [sought, lines] of [
    [shortId, 2],
    ['web-', 120],
  ]) {
    await page.getByLabel('Search the logs').fill(sought);
    await eventually(() => counted(page)).toBe(`${lines} of 240 lines`);
  }
});

test('a diagnosis is read as the harness reads it, on Enter, and asked for again if it names nothing', async (open) => {
  const page = await open(address());
  const box = page.getByLabel('Your diagnosis');
  const mark = () => page.getByRole('region', { name: 'The cause' }).getByRole('img').getAttribute('aria-label');
  await box.fill('cpu trouble');
  await box.press('Enter');
  await page.getByRole('alert').getByText('no cause or component').waitFor();
  expect(await page.getByRole('region', { name: 'The cause' }).count()).toBe(0);
  for (const [guess, said] of [
    ['API/CPU-Throttling ', 'right'],
    ['Api', 'right component'],
    ['api/memory-leak', 'right component'],
    ['No fault', 'wrong'],
  ]) {
    await box.fill(guess);
    await box.press('Enter');
    expect(await mark(), guess).toBe(said);
    await page.getByRole('button', { name: 'Hide the cause' }).click();
  }
  await page.goto(address('', healthy));
  await page.getByRole('heading', { name: healthy.case_id }).waitFor();
  await box.fill('No fault');
  await box.press('Enter');
  expect(await mark()).toBe('right');
});

test('at 1024 by 640, after Reveal, a span leaves room for its waterfall, and lines can be read', async (open) => {
  const page = await open(address('?reveal=1&tab=traces&failed=1'), { viewport: { width: 1024, height: 640 } });
  await page.getByRole('region', { name: 'The cause' }).waitFor();
  await row(page, 'Spans', 'api').click();
  await page.getByRole('region', { name: 'The span' }).waitFor();
  expect((await page.locator('.waterfall').boundingBox()).height).toBeGreaterThan(6 * 26);
  await tab(page, 'Logs').click();
  // The list draws its rows again once it knows its size, so a row is found and measured in one step.
  const letters = () =>
    row(page, 'Log lines', 'served')
      .locator('> :last-child')
      .evaluateAll(([cell]) => (cell ? (cell.textContent.length * cell.clientWidth) / cell.scrollWidth : 0));
  await eventually(letters).toBeGreaterThan(80);
});

test('a load that failed is tried again, on request and on coming back', async (open) => {
  const files = ['logs', 'traces'].map((kind) => path('site/data', kind, `${healthy.case_id}.js`));
  const contents = files.map((file) => readFileSync(file));
  for (const file of files) writeFileSync(file, '');
  const page = await open(address('?tab=traces', healthy));
  await page.getByText('Could not load data/traces').waitFor();
  await tab(page, 'Logs').click();
  await page.getByText('Could not load data/logs').waitFor();
  for (const [i, file] of files.entries()) writeFileSync(file, contents[i]);
  await page.getByRole('button', { name: 'Try again' }).click();
  await row(page, 'Log lines', 'slow request').waitFor();
  await tab(page, 'Traces').click();
  await row(page, 'Spans', 'store').waitFor();
});

test('no click is lost to a replay, however the two fall together', async (open) => {
  // It stops the clock, which belongs to the profile.
  const page = await open(address('?tab=logs&t=0'), {});
  await row(page, 'Log lines', 'request 0 ').first().waitFor();
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.getByRole('button', { name: 'Replay' }).click();
  await eventually(() => page.clock.runFor(60).then(() => time(page))).not.toBe('00:00:00');
  await page.locator('.logs').hover({ position: { x: 300, y: 140 } });
  await page.mouse.down();
  const pressedAt = await time(page);
  await page.clock.runFor(1000);
  expect(await time(page)).toBe(pressedAt);
  await page.mouse.up();
  await page.getByRole('region', { name: 'The line' }).waitFor();
  // In one task, so that the slider moves before the browser could tell of the link.
  await tab(page, 'Changes').evaluate((link) => {
    link.click();
    document.querySelector('.track > input').dispatchEvent(new Event('input'));
  });
  await page.clock.runFor(1000);
  await page.getByText('Deployed v1.4.2').waitFor();
  expect(page.url()).toContain('tab=changes');
});

test('Back keeps the diagnosis and the place in each list, and links keep the keyboard’s focus', async (open) => {
  const page = await open(`${site}#/cases`, { viewport: { width: 1440, height: 500 } });
  const listed = page.getByRole('link', { name: label.case_id });
  await listed.waitFor();
  await page.evaluate(() => scrollTo(0, 200));
  await listed.evaluate((link) => link.click());
  await tab(page, 'Logs').press('Enter');
  const lines = page.getByRole('listbox', { name: 'Log lines' });
  await lines.evaluate((list) => list.scrollTo(0, 520));
  expect(await focused(page)).toBe('Logs');
  await tab(page, 'Metrics').click();
  await page.getByLabel('Your diagnosis').fill('web/memory-leak');
  await page.goBack();
  await eventually(() => lines.evaluate(({ scrollTop }) => scrollTop)).toBe(520);
  expect(await page.getByLabel('Your diagnosis').inputValue()).toBe('web/memory-leak');
  await page.goBack();
  await page.getByRole('figure', { name: 'of web' }).getByRole('link').press('Enter');
  await page.getByRole('figure', { name: 'errors_per_s of web' }).waitFor();
  expect(await focused(page)).toBe('Metrics');
  await page.getByRole('link', { name: 'Next case' }).press('Enter');
  await eventually(() => page.getByLabel('Your diagnosis').inputValue()).toBe('');
  expect(await focused(page)).toBe('Next case');
  await page.evaluate(() => history.go(-3));
  await listed.waitFor();
  expect(await page.evaluate(() => scrollY)).toBe(200);
});
