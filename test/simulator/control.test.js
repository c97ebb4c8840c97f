import { expect, test } from 'vitest';
import { faultOf } from '../../faults/catalog.js';
import { loadMechanism } from '../../faults/load-mechanisms.js';
import { telemetryOf } from '../../generator/capture/telemetry.js';
import { perform } from '../../generator/scenarios/perform.js';
import { userRequests } from '../../simulator/recording.js';
import { runVirtual } from '../../simulator/virtual/run-virtual.js';
import { catalog, shopScenario } from '../fixtures/scenarios.js';

const scenario = shopScenario('inventory/network-delay', { difficulty: 'hard' });
const mechanism = await loadMechanism(catalog, faultOf(catalog, 'network-delay').mechanism);
const recorded = async (applied) => (await perform(scenario, applied, runVirtual)).recording;
const [run, control] = [await recorded(mechanism), await recorded(null)];
const { onsetUs } = scenario.timeline;

const upTo = (endUs, { samples, events, spans }) =>
  JSON.stringify([
    samples.filter(({ timeUs }) => timeUs <= endUs),
    events.filter(({ timeUs }) => timeUs < endUs),
    [...spans].filter(({ startUs, durationUs }) => startUs + durationUs < endUs),
  ]);
const requests = (recording) => userRequests(recording).sort((a, b) => a.trace - b.trace);

test('a run equals its control up to the onset, and not after it', () => {
  expect(upTo(onsetUs, run).length).toBeGreaterThan(1e6);
  expect(upTo(onsetUs, run) === upTo(onsetUs, control)).toBe(true);
  expect(upTo(onsetUs + 5e6, run) === upTo(onsetUs + 5e6, control)).toBe(false);
});

test('a fault shifts neither the arrivals nor the draws of requests that it does not touch', () => {
  const arrivals = (recording) => requests(recording).map(({ startUs, instance }) => `${startUs} ${instance}`);
  expect(arrivals(run)).toEqual(arrivals(control));
  const paths = ({ spans }) =>
    new Set([...spans].filter(({ name, attempt }) => name === 'get_session' && attempt === 1).map(({ id }) => id));
  const [faulty, healthy] = [paths(run), paths(control)];
  expect([...faulty].filter((id) => healthy.has(id)).length / faulty.size).toBeGreaterThan(0.99);
});

test('the same scenario gives the same recording', async () => {
  expect(upTo(Infinity, await recorded(mechanism)) === upTo(Infinity, run)).toBe(true);
});

test('a healthy run has stray errors and warnings, but few', () => {
  const failed = requests(control).filter(({ code }) => code).length;
  expect(failed).toBeGreaterThan(0);
  expect(failed / requests(control).length).toBeLessThan(0.02);
  expect(new Set(telemetryOf(control).logs.map(({ level }) => level))).toEqual(new Set(['info', 'warn', 'error']));
});
