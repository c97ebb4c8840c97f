import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { useCpu, wait } from '../../simulator/effects.js';
import { Slots } from '../../simulator/service/slots.js';
import { Clock } from '../../simulator/virtual/clock.js';
import { Core } from '../../simulator/virtual/core.js';
import { VirtualHost } from '../../simulator/virtual/host.js';
import { Processor } from '../../simulator/virtual/processor.js';

const CUSTOMERS = 120_000;
const SERVICE_US = 10_000;

/** Sends Poisson arrivals with exponential service times through `station`, and gives their mean wait. */
function meanWait(load, station, cores = 1) {
  const random = seedrandom.alea(`load ${load}`);
  const exponential = (meanUs) => Math.round(-meanUs * Math.log(1 - random()));
  const clock = new Clock();
  const processor = new Processor(cores);
  processor.limit(cores);
  const host = new VirtualHost({ clock, network: () => null, recording: null }, processor, 0, () => {});
  const serve = station(host);
  const total = { waitUs: 0, stayUs: 0, endUs: 0 };
  function* customer(serviceUs) {
    const startUs = clock.nowUs;
    yield* serve(serviceUs);
    total.stayUs += clock.nowUs - startUs;
    total.waitUs += clock.nowUs - startUs - serviceUs;
    total.endUs = clock.nowUs;
  }
  function* arrivals() {
    for (let i = 0; i < CUSTOMERS; i++) {
      yield wait(exponential(SERVICE_US / load));
      host.spawn(customer(exponential(SERVICE_US)));
    }
  }
  host.spawn(arrivals());
  clock.runUntil(1e12);
  return { waitUs: total.waitUs / CUSTOMERS, stayUs: total.stayUs / CUSTOMERS, endUs: total.endUs };
}

function workers(count, made = {}) {
  return (host) => {
    made.slots = new Slots(host, count);
    return function* (serviceUs) {
      if (!made.slots.take()) yield* made.slots.queue(1e11);
      yield wait(serviceUs);
      made.slots.release();
    };
  };
}

function erlangC(servers, load) {
  let blocking = 1;
  for (let n = 1; n <= servers; n++) blocking = (load * blocking) / (n + load * blocking);
  return blocking / (1 - (load / servers) * (1 - blocking));
}

const expectWithin = (share, value, theory) => expect(Math.abs(value / theory - 1)).toBeLessThan(share);

const onACore = () =>
  function* (serviceUs) {
    yield useCpu(serviceUs);
  };

test('the wait for one of 3 cores at load 2 is that of M/M/c', () => {
  expectWithin(0.07, meanWait(2, onACore, 3).waitUs, SERVICE_US * erlangC(3, 2));
});

test.each([0.3, 0.7])('the wait for a core at load %f is that of M/M/1', (load) => {
  const { waitUs } = meanWait(load, onACore);
  expectWithin(0.05, waitUs, (SERVICE_US * load) / (1 - load));
});

test.each([
  [2, 1.2],
  [5, 3.5],
])('the wait for one of %i workers at load %f is that of M/M/c', (servers, load) => {
  const { waitUs } = meanWait(load, workers(servers));
  expectWithin(0.07, waitUs, (SERVICE_US * erlangC(servers, load)) / (servers - load));
});

test("the gauges behind the metrics keep Little's law", () => {
  const made = {};
  const { stayUs, endUs } = meanWait(2.1, workers(3, made));
  const { useUs, waitUs } = made.slots.totals();
  expectWithin(0.02, (useUs + waitUs) / endUs, (2.1 / SERVICE_US) * stayUs);
  expectWithin(0.02, useUs / endUs, 2.1);
});

test('a quota stretches work by its share, and the stall is counted as throttling', () => {
  const core = new Core();
  core.limit(0.2);
  expect(core.run(0, 50_000)).toBe(210_000);
  expect(core).toMatchObject({ usedUs: 50_000, throttledUs: 160_000 });
});

test('events run by time, and those of one time in the order that they were scheduled', () => {
  const clock = new Clock();
  const order = [];
  for (const [name, timeUs] of Object.entries({ d: 9, a: 3, e: 9, b: 3, c: 3 }))
    clock.at(timeUs, () => order.push(name));
  clock.runUntil(10);
  expect(order.join('')).toBe('abcde');
});
