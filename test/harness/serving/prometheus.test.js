import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { execaSync } from 'execa';
import { expect, test, vi } from 'vitest';
import { doctor } from '../../../api/index.js';
import { storedFiles } from '../../../contract/evidence.js';
import { importImage } from '../../fixtures/host-image.js';
import { needs, PROMETHEUS, PROMTOOL, testWith } from '../../fixtures/needs.js';
import { asker, hosted, movedCase, useCache } from '../../fixtures/served-case.js';
import { workspace } from '../../fixtures/workspace.js';

const at = workspace();
useCache(at);
const { files, stored } = await movedCase('blocked-scale-up');
const OLD_CASE = new URL('../../fixtures/formats/v1/release/public/cases/1c4a4bb43d2efbb8', import.meta.url).pathname;
const withPrometheus = testWith(needs.prometheus());

async function served(context, own = files) {
  const { endpoints, movedS } = await hosted(context, own);
  const ask = (path, params) => asker(endpoints.prometheus)(`/api/v1/${path}`, params);
  const data = async (path, params) => (await ask(path, params)).body.data;
  const value = async (query, more) => (await data('query', { query, ...more })).result[0]?.value;
  return { ask, data, value, endpoints, movedS, endS: Date.parse(stored.task.window.end) / 1000 + movedS };
}

withPrometheus('the case ends now, and a range that lies wholly after its end slides back', async (context) => {
  const before = Date.now() / 1000;
  const { data, value, endS, movedS } = await served(context);
  expect(endS).toBeGreaterThan(before - 1);
  expect(endS).toBeLessThanOrEqual(Date.now() / 1000);
  const query = 'sum(rate(journey_requests_total[1m]))';
  const range = (laterS) => data('query_range', { query, start: endS - 60 + laterS, end: endS + laterS, step: 15 });
  const { result } = await range(0);
  expect(result[0].values.map(([timeS]) => endS - timeS)).toEqual([60, 45, 30, 15, 0]);
  expect((await range(7200)).result).toEqual(result);
  for (const more of [{}, { time: endS + 7200 }]) expect(await value(query, more)).toEqual(result[0].values.at(-1));
  expect(await data('label/__name__/values', { start: endS + 3600, end: endS + 7200 })).toContain('kube_pod_info');

  const starts = stored.series
    .find(({ name }) => name === 'process_start_time_seconds')
    .series.flatMap(({ values }) => values);
  const seen = async (text) => Number((await value(text))[1]);
  expect(await seen('min(min_over_time(process_start_time_seconds[1h]))')).toBe(Math.min(...starts) + movedS);
  expect([await seen('vector(time())'), await seen('max(timestamp(up))')]).toEqual([endS, endS]);
  expect(await seen('year()')).toBe(new Date(1000 * endS).getUTCFullYear());
  expect(await seen(`sum(rate(journey_requests_total[1m] @ ${endS - 60}))`)).toBe(Number(result[0].values[0][1]));
});

withPrometheus('a pod that has gone does not linger, and blocks are kept for the next serving', async (context) => {
  const { data } = await served(context);
  const endMs = Date.parse(stored.task.window.end);
  const ups = stored.series.find(({ name }) => name === 'up').series;
  const live = ups.filter(({ timesMs }) => timesMs.at(-1) >= endMs - 30_000);
  expect(live.length).toBeLessThan(ups.length);
  expect((await data('query', { query: 'up' })).result).toHaveLength(live.length);
  expect(readdirSync(at('cache', 'faultbed', 'prometheus-1'))).toHaveLength(1);
});

withPrometheus('the front adds metadata, targets, rules and the alert', async (context) => {
  const { ask, data, value } = await served(context);
  expect(await data('metadata', { metric: 'journey_requests_total' })).toMatchObject({
    journey_requests_total: [{ type: 'counter' }],
  });
  expect((await data('targets')).activeTargets).toContainEqual(
    expect.objectContaining({ scrapePool: 'gateway', health: 'up' }),
  );
  const { journey, text } = stored.task.alert;
  expect((await data('alerts')).alerts).toMatchObject([{ labels: { journey }, annotations: { summary: text } }]);
  expect((await value('ALERTS{alertstate="firing"}'))[1]).toBe('1');
  expect((await ask('query', { query: 'node:cpu:sum' })).body.error).toContain('recorded series');
  const firing = (await data('rules')).groups[0].rules.filter(({ state }) => state === 'firing');
  expect(firing).toHaveLength(1);
  expect(await value(firing[0].query)).toBeDefined();
  expect((await ask('query', { query: 'sum(' })).body).toMatchObject({ errorType: 'bad_data' });
  expect((await ask('status/tsdb')).body.error).toContain('not supported by this server: GET /api/v1/status/tsdb');
  expect((await ask('query', { query: 'max_over_time(kube_pod_status_phase[3m:1ms])' })).body.error).toMatch(
    /too many samples|timed out/,
  );
});

withPrometheus('a case of the first release is served with what it has', async (context) => {
  const { data, endpoints } = await served(context, storedFiles(OLD_CASE));
  expect((await data('query', { query: 'requests_per_s' })).result.length).toBeGreaterThan(3);
  expect((await data('metadata')).cpu_cores[0].help).toContain('CPU');
  expect((await asker(endpoints.loki)('/loki/api/v1/label/service_name/values')).body.data.length).toBeGreaterThan(1);
  expect((await asker(endpoints.tempo)('/api/search')).body.traces.length).toBeGreaterThan(0);
});

testWith(needs.prometheus(), needs.docker())(
  'Prometheus can run in a container, which goes with it',
  async (context) => {
    const image = `faultbed-test-${randomUUID()}`;
    const pathOf = (program) => execaSync('which', [program]).stdout;
    importImage(image, at('image'), { prometheus: pathOf(PROMETHEUS), promtool: pathOf(PROMTOOL) });
    vi.stubEnv('XDG_CACHE_HOME', at('other-cache'))
      .stubEnv('FAULTBED_PROMETHEUS', '')
      .stubEnv('FAULTBED_PROMETHEUS_IMAGE', image);
    context.onTestFinished(() => execaSync('docker', ['rmi', image]) && vi.unstubAllEnvs());
    const { endpoints, close } = await hosted(context, files);
    const containers = () => execaSync('docker', ['ps', '-aq', '--filter', `ancestor=${image}`]).stdout;
    expect((await asker(endpoints.prometheus)('/api/v1/query', { query: 'up' })).body.data.result).not.toEqual([]);
    expect(containers()).not.toBe('');
    await close();
    await vi.waitUntil(() => containers() === '', { timeout: 60_000 });
  },
);

test('without Prometheus, doctor says how to get it', async () => {
  vi.stubEnv('FAULTBED_PROMETHEUS', at('nothing'));
  const ability = (await doctor()).abilities.find(({ id }) => id === 'prometheus');
  vi.unstubAllEnvs();
  expect(ability).toMatchObject({ available: false, remedy: expect.stringContaining('apt install prometheus') });
});
