import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { report } from '../../api/report.js';
import { writeMadeUpRun } from '../fixtures/made-up-run.js';
import { writeMadeUpTestbed } from '../fixtures/made-up-testbed.js';
import { workspace } from '../fixtures/workspace.js';
import { browserTests, eventually, savedCsv } from './pages.js';
import { at, FORMULA, MARKUP, stageCase, stageTranscripts } from './staged-site.js';

const path = workspace();
const test = browserTests();
const labels = writeMadeUpTestbed(path('testbed'));
const [collected, label, long, large, queued] = labels.filter(({ partition }) => partition === 'validation');
const [span, childSpan] = stageCase(path('testbed'), label).spans;
stageCase(path('testbed'), queued, { spans: [span, { ...childSpan, kind: 'consumer', start: at(73) }] });
stageCase(path('testbed'), long, { logLines: 100_000 });
stageCase(path('testbed'), collected, {
  logs: [],
  spans: [],
  changes: [],
  metrics: {
    columns: ['Latency P90 (s)'],
    rows: [0, 20, 40, 60, 80, 100].flatMap((s) =>
      ['web', 'a/b::c'].map((component, i) => ({
        time: at(s + 7 * i),
        component,
        instance: component,
        values: [i && s > 50 ? 9 : 1],
      })),
    ),
  },
});
const names = Array.from({ length: 200 }, (_, i) => `service-${i}`);
stageCase(path('testbed'), large, {
  metrics: { columns: [], rows: [] },
  topology: {
    format_version: 1,
    components: names.map((name) => ({ name, kind: 'service' })),
    calls: names.slice(1).map((to, i) => ({ from: names[i >> 2], to })),
  },
});

const citations = [
  { kind: 'metric', component: 'api', metric: 'latency_p95_ms', from: at(60), to: at(90) },
  { kind: 'log', component: 'web', contains: 'slow request' },
  { kind: 'span', trace_id: span.trace_id, span_id: childSpan.span_id },
  { kind: 'change', component: 'api', time: at(20) },
];
const careful = ({ cause_id }) => ({ cause_id, explanation: MARKUP, citations, usage: { cost_usd: 0.25 } });
const invented = [
  { kind: 'metric', component: 'api', metric: 'gc_storms' },
  { kind: 'metric', component: 'api', metric: 'latency_p95_ms', instance: 'api-7' },
  { kind: 'change', component: 'api', time: at(40) },
  { kind: 'log', component: 'api', contains: 'slow request' },
  { kind: 'span', trace_id: span.trace_id, span_id: 'f00' },
];
const runs = [
  stageTranscripts(
    writeMadeUpRun(path('careful'), path('testbed'), careful, { partition: 'all', agent: { name: 'careful' } }),
    () => [{ type: 'tool', name: 'query_metrics', input: { component: 'api' }, output: `200 ms ${MARKUP}` }],
  ),
  writeMadeUpRun(path('idle'), path('testbed'), () => ({ cause_id: 'none', citations: [citations[0], ...invented] }), {
    partition: 'all',
    agent: { name: 'idle' },
    isolation: 'none',
  }),
];
const { index } = await report({ runs, out: path('site') });
const address = ({ case_id }, query = '') => `${pathToFileURL(index)}#/cases/${case_id}${query}`;
const node = (page, name) => page.getByRole('region', { name: 'Call graph' }).getByRole('link', { name });
const legend = (page, chart) => page.getByRole('figure', { name: chart }).getByRole('listitem').textContent();

test('a case starts blind, and Reveal shows the cause, the onset, the checks and the control', async (open) => {
  const page = await open(address(label));
  await eventually(() => legend(page, 'latency_p95_ms of api')).toBe('api-0200');
  expect(await page.locator('body').innerText()).not.toMatch(/cpu-throttling|onset|control|compute/i);
  await page.getByLabel('Your diagnosis').fill('web/memory-leak');
  await page.getByRole('button', { name: 'Reveal' }).click();
  const verdict = page.getByRole('region', { name: 'The cause' });
  expect(await verdict.innerText()).toMatch(/api\/cpu-throttling.*00:01:00/s);
  await verdict.getByRole('img', { name: 'wrong' }).waitFor();
  await node(page, 'api, service: 5× latency, the cause').waitFor();
  await eventually(() => legend(page, 'latency_p95_ms of api')).toBe('api-0200vs 40');
  await page.getByRole('link', { name: 'Proof' }).click();
  await page.getByText('browse: 50% good, against a target of 95%.').waitFor();
  await page.getByRole('link', { name: 'Next case' }).click();
  await page.getByRole('button', { name: 'Reveal' }).waitFor();
});

test('a test case has its evidence, but nothing to reveal and no answers', async (open) => {
  const page = await open(
    address(
      labels.find(({ partition }) => partition === 'test'),
      '?reveal=1',
    ),
  );
  await node(page, 'store, database').waitFor();
  await page.getByRole('link', { name: 'Attempts' }).click();
  await page.getByText('would give their labels away').waitFor();
  expect(await page.getByRole('button', { name: /Reveal|Hide/ }).count()).toBe(0);
});

test('by keyboard alone, the slider recolours the graph, and the address brings the same view back', async (open) => {
  const page = await open(address(label));
  await node(page, 'web, gateway: 50% errors').waitFor();
  while (!(await page.evaluate(() => document.activeElement.getAttribute('aria-label')))?.startsWith('api,'))
    await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await page.getByRole('figure', { name: 'errors_per_s of api' }).waitFor();
  while ((await page.evaluate(() => document.activeElement.type)) !== 'range') await page.keyboard.press('Tab');
  for (let i = 0; i < 10; i++) await page.keyboard.press('ArrowLeft');
  await node(page, 'web, gateway: normal').waitFor();
  await page.waitForURL(/t=50/);
  const again = await open(page.url());
  await eventually(() => legend(again, 'latency_p95_ms of api')).toBe('api-040');
  await again.getByRole('figure', { name: 'errors_per_s of api' }).waitFor();
});

test('the charts share one cursor', async (open) => {
  const page = await open(address(label));
  await page.getByRole('figure', { name: 'of api' }).locator('.u-over').waitFor();
  await page
    .getByRole('figure', { name: 'of web' })
    .locator('.u-over')
    .hover({ position: { x: 30, y: 30 } });
  await eventually(() => legend(page, 'of api')).toBe('api-040');
});

test('100,000 log lines can be searched and walked, with only a screenful in the page', async (open) => {
  const page = await open(address(long, '?tab=logs'));
  const lines = page.getByRole('listbox', { name: 'Log lines' });
  await page.getByText('100,003 lines').waitFor();
  await lines.press('End');
  await lines.getByText('served request 99999.').waitFor();
  expect(await lines.getByRole('option').count()).toBeLessThan(60);
  await page.keyboard.press('/');
  await page.keyboard.insertText('REQUEST 4242.');
  await eventually(() => lines.getByRole('option').allTextContents()).toEqual([
    expect.stringContaining('served request 4242.'),
  ]);
});

test('markup in logs, names and answers stays text, and a formula stays text in CSV', async (open) => {
  const page = await open(address(label, '?tab=logs'));
  await page.getByRole('option').getByText(MARKUP).click();
  await node(page, MARKUP).waitFor();
  await node(page, '__proto__').waitFor();
  expect((await savedCsv(page)).map(({ message }) => message)).toEqual([
    'slow request took 412 ms',
    MARKUP,
    `'${FORMULA}`,
  ]);
  await page.getByRole('link', { name: 'Attempts' }).click();
  await page.getByRole('button', { name: 'Show the answers' }).click();
  await page.getByText('query_metrics').click();
  await eventually(() => page.getByText(MARKUP).count()).toBe(2);
});

test('two agents are side by side once asked for, with marks only once the cause is revealed', async (open) => {
  const page = await open(address(label, '?tab=attempts'));
  await page.getByText('2 agents tried this case').waitFor();
  expect(await page.locator('body').innerText()).not.toMatch(/cpu-throttling|query_metrics/);
  await page.getByRole('button', { name: 'Show the answers' }).click();
  const [left, right] = ['careful', 'idle'].map((name) => page.getByRole('article', { name }));
  expect(await left.innerText()).toMatch(/api\/cpu-throttling.*\$0\.25.*query_metrics component: api/s);
  expect(await right.innerText()).toContain('unisolated');
  expect((await left.boundingBox()).y).toBe((await right.boundingBox()).y);
  expect(await page.getByRole('img', { name: /right|wrong/ }).count()).toBe(0);
  await page.getByRole('button', { name: 'Reveal' }).click();
  await left.getByRole('img', { name: 'right' }).waitFor();
  await right.getByRole('img', { name: 'wrong' }).waitFor();
});

test('each kind of citation leads to what it cites', async (open) => {
  const page = await open(address(label, '?tab=attempts&answers=1&b=none&level=error'));
  const shown = [
    ['.chart.highlighted', /^latency_p95_ms/],
    ['.logs', /^00:01:10.000warnweb-0slow request took 412 ms$/],
    ['.waterfall [aria-selected=true]', /^api get20 ms$/],
    ['tr.chosen', /Deployed v1.4.2/],
  ];
  for (const [i, [selector, text]] of shown.entries()) {
    await page.getByRole('list', { name: 'Citations' }).getByRole('link').nth(i).click();
    await eventually(() => page.locator(selector).textContent()).toMatch(text);
    await page.goBack();
  }
});

test('an invented citation is marked, and after a real one, Next leads to the next case’s attempts', async (open) => {
  const page = await open(address(label, '?tab=attempts&answers=1&a=1&b=none'));
  const cited = page.getByRole('list', { name: 'Citations' });
  await eventually(() => cited.getByText('not found').count()).toBe(invented.length);
  expect(await cited.getByRole('link').allTextContents()).toEqual(['latency_p95_ms of api']);
  await cited.getByRole('link').click();
  await page.locator('.chart.highlighted').waitFor();
  await page.getByRole('link', { name: 'Next case' }).click();
  await page.getByRole('button', { name: 'Show the answers' }).click();
  await page.getByRole('article', { name: 'idle' }).waitFor();
  expect(await page.getByRole('heading', { level: 1 }).textContent()).not.toContain(label.case_id);
  await page.goto(address(label, '?component=api&metric=gc_storms'));
  await page.getByText('Not found: api has no metric gc_storms').waitFor();
});

test("a request's waterfall is not squeezed by work that a queue delivers later", async (open) => {
  const page = await open(address(queued, '?tab=traces'));
  const share = async () =>
    (await page.locator('.lane > i').first().boundingBox()).width /
    (await page.locator('.lane').first().boundingBox()).width;
  await page.getByText('3 s in →').waitFor();
  expect(await share()).toBeCloseTo(1, 1);
  await page.getByLabel('Later work too').check();
  await eventually(share).toBeCloseTo(0.01, 2);
});

test('a collected case with its own columns, staggered scrapes and missing signals is drawn', async (open) => {
  const page = await open(address(collected));
  await node(page, 'a/b::c, unknown: 9× latency').waitFor();
  expect([await legend(page, 'of web'), await legend(page, 'of a/b::c')]).toEqual(['web1', 'a/b::c9']);
  for (const [tab, message] of [
    ['Logs', 'has no logs'],
    ['Traces', 'has no traces'],
    ['Changes', 'No change'],
  ]) {
    await page.getByRole('link', { name: tab }).click();
    await page.getByText(message).waitFor();
  }
});

test('200 components fit a wide pane, at a size that can be read, with no two overlapping', async (open) => {
  const page = await open(address(large, '?wide=1'));
  await node(page, 'service-199').waitFor();
  const boxes = await page
    .locator('.node .box')
    .evaluateAll((all) => all.map((box) => box.getBoundingClientRect().toJSON()));
  const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  expect(boxes).toHaveLength(200);
  expect(
    boxes.filter((a) => a.height < 17 || a.right > 1440 || a.bottom > 900 || boxes.some((b) => overlap(a, b))),
  ).toEqual([]);
  await page.setViewportSize({ width: 1024, height: 640 });
  const graph = page.getByRole('region', { name: 'Call graph' });
  await eventually(() => graph.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBeGreaterThan(
    0,
  );
  await eventually(async () =>
    page
      .locator('.node text')
      .first()
      .evaluate((text) => 12 * text.getScreenCTM().a),
  ).toBeCloseTo(9, 1);
  await page.setViewportSize({ width: 1440, height: 900 });
  await eventually(() => graph.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
  await page.getByRole('button', { name: 'Zoom in' }).click();
  await eventually(async () => (await page.locator('.node .box').first().boundingBox()).height).toBeGreaterThan(
    1.5 * boxes[0].height,
  );
  await page.getByRole('button', { name: 'Skip the graph' }).press('Enter');
  expect(await page.evaluate(() => document.activeElement.type)).toBe('range');
});
