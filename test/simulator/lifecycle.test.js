import { expect, test } from 'vitest';
import { systemSchema } from '../../contract/system.js';
import { Lifecycle } from '../../simulator/lifecycle.js';
import { HEALTHY, settingsOf } from '../../simulator/settings.js';

const STOPPED = settingsOf({ running: false });

/** A started instance whose driver only notes its orders. */
function started() {
  const system = systemSchema.parse({
    id: 'one',
    requests_per_s: 1,
    journeys: { visit: { call: 'a.get' } },
    components: { a: { kind: 'service', startup_s: 2, operations: { get: {} } } },
  });
  const orders = [];
  const boots = [];
  const driver = {
    nowUs: () => 5e6,
    boot: (atUs, ready) => orders.push(`boot ${atUs}`) && boots.push(ready),
    begin: () => orders.push('begin'),
    configure: () => orders.push('configure'),
    restrain: ({ frozen }) => orders.push(frozen ? 'freeze' : 'limit'),
    kill: () => orders.push('kill'),
  };
  const life = new Lifecycle(driver, { system, scrapeEveryUs: 5e6 }, 'a', 'a-0');
  life.start();
  orders.length = 0;
  const restarts = () => life.scraper.sample(10e6, null, null).values.filter((value) => value !== null)[1];
  return { life, orders, restarts, ready: () => boots.shift()() };
}

test('a crashed process comes back after its startup time, under settings made meanwhile, as a restart', () => {
  const { life, orders, ready, restarts } = started();
  life.crashed();
  life.configure(settingsOf({ frozen: true }));
  ready();
  expect([orders, restarts()]).toEqual([['kill', 'boot 7000000', 'begin', 'freeze'], 1]);
});

test('a stop is no crash, and the start after it no restart', () => {
  const { life, orders, ready, restarts } = started();
  life.configure(STOPPED);
  life.crashed();
  life.configure(HEALTHY);
  ready();
  expect([orders, restarts()]).toEqual([['kill', 'boot 7000000', 'begin', 'limit'], 0]);
});

test('a stop that is lifted while a crashed process boots neither delays it nor hides the restart', () => {
  const { life, orders, ready, restarts } = started();
  life.crashed();
  life.configure(STOPPED);
  life.configure(HEALTHY);
  ready();
  expect([orders, restarts()]).toEqual([['kill', 'boot 7000000', 'begin', 'limit'], 1]);
});

test('a process that is stopped while it boots never begins', () => {
  const { life, orders, ready } = started();
  life.crashed();
  life.configure(STOPPED);
  ready();
  expect([orders, life.up]).toEqual([['kill', 'boot 7000000', 'kill'], false]);
});
