import { expect, test } from 'vitest';
import { Switchboard } from '../../faults/switchboard.js';

/** Runs a script to its end, and gives its result with the settings that it left in force. */
function played(script) {
  let settings;
  let step = script.next();
  for (; !step.done; step = script.next()) settings = step.value.settings;
  return { settings, undo: step.value };
}

function layered(...layers) {
  const board = new Switchboard();
  return layers.map(([patch, source, step = 0]) => played(board.set(['a-0'], patch, { source, step })));
}

test.each([
  ['amounts add up', 'gcPauseMs', 10, 30, 40],
  ['the lowest limit holds', 'poolSize', 2, 5, 2],
  ['shares strike independently', 'expiredShare', 0.5, 0.5, 0.75],
  ['what a cache keeps multiplies', 'cacheCapacityShare', 0.5, 0.5, 0.25],
  ['one layer is enough to stop an instance', 'running', false, true, false],
])('%s, and undoing one layer leaves the other', (_, name, first, second, both) => {
  const [earlier, later] = layered([{ [name]: first }, 'fault'], [{ [name]: second }, 'bystander']);
  expect(later.settings[name]).toBe(both);
  expect(played(earlier.undo()).settings[name]).toBe(second);
});

test("a source's later step takes the place of its earlier one, on that setting alone", () => {
  const { settings } = layered(
    [{ gcPauseMs: 1 }, 'bystander'],
    [{ gcPauseMs: 10, leakMbPerS: 3 }, 'fault', 1],
    [{ gcPauseMs: 20 }, 'fault', 2],
  ).at(-1);
  expect(settings).toMatchObject({ gcPauseMs: 21, leakMbPerS: 3 });
});

test("a source's layers combine if they are of one step, or for different calls", () => {
  const delays = (...layers) =>
    layered(...layers)
      .at(-1)
      .settings.ingress.map(({ delayMs }) => delayMs);
  const first = [{ ingress: { delayMs: 1 } }, 'fault', 1];
  expect(delays(first, [{ ingress: { delayMs: 2 } }, 'fault', 1])).toEqual([1, 2]);
  expect(delays(first, [{ ingress: { from: 'cart', delayMs: 2 } }, 'fault', 2])).toEqual([1, 2]);
  expect(delays(first, [{ ingress: { from: null, delayMs: 2 } }, 'fault', 2])).toEqual([2]);
});

test("a healthy value lifts its own source's layers until it is undone, and no other's", () => {
  const lifted = layered(
    [{ ingress: { delayMs: 1 } }, 'bystander'],
    [{ ingress: { delayMs: 2 } }, 'fault'],
    [{ ingress: null }, 'fault'],
  ).at(-1);
  const delays = ({ settings }) => settings.ingress.map(({ delayMs }) => delayMs);
  expect([delays(lifted), delays(played(lifted.undo()))]).toEqual([[1], [1, 2]]);
});
