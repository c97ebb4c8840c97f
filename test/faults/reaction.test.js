import { expect, test } from 'vitest';
import { inject, outOfStep } from '../../faults/inject.js';
import { react } from '../../faults/reaction.js';
import { Switchboard } from '../../faults/switchboard.js';
import { runVirtual } from '../../simulator/virtual/run-virtual.js';
import { smallPlatform } from '../fixtures/platform.js';

const system = smallPlatform();
const scrapeEveryUs = 10e6;
const placed = {
  fault: 'loud',
  component: 'api',
  instances: ['api-0', 'api-1', 'api-2'],
  params: {},
  removalUs: 150e6,
};
const setting = (patch) => ({
  *apply(target) {
    return yield* target.set(patch);
  },
});

function journalOf(scripts) {
  const [board, journal] = [new Switchboard(system), []];
  const workload = { shape: 'steady', surges: [], crawls: [] };
  runVirtual({ system, workload, streamKey: 'rule', durationUs: 150e6, scrapeEveryUs }, scripts(board, journal));
  return journal.map(({ time_us, ...entry }) => ({ ...entry, timeS: time_us / 1e6 }));
}

/** What a rule of `api` on `db` does while `entity` has these settings. */
function reactionTo(entity, patch, fromS, toS) {
  const rule = { ...placed, by: 'the rule', name: 'loud', slowMs: { db: 100 } };
  function* trouble(board) {
    yield { kind: 'sleep', untilUs: 1e6 * fromS };
    const undo = yield* board.set([entity], patch);
    yield { kind: 'sleep', untilUs: 1e6 * toS };
    yield* undo();
  }
  return journalOf((board, journal) => [
    trouble(board),
    react({ system, scrapeEveryUs }, rule, setting({ logKb: 5 }), board, journal),
  ]).map(({ action, timeS }) => [action, timeS]);
}

test.each([
  ['slow', { extraWork: { waitMs: 200 } }],
  ['failing', { exceptions: { share: 0.8 } }],
])('a rule acts two scrapes after its peer begins to be %s, and stops two after it is well', (_, patch) => {
  expect(reactionTo('db', patch, 30, 80)).toEqual([
    ['set', 51],
    ['undo', 101],
  ]);
});

test('neither a blip nor the trouble of another peer sets a rule off', () => {
  expect(reactionTo('db', { extraWork: { waitMs: 200 } }, 32, 38)).toEqual([]);
  expect(reactionTo('memo', { extraWork: { waitMs: 200 } }, 30, 80)).toEqual([]);
});

test('an irregular fault keeps no period, and each replica keeps its own time', () => {
  const uneven = {
    ...placed,
    shape: 'intermittent',
    onsetUs: 10e6,
    periodUs: 10e6,
    rhythm: [1, 1, 2, 3, 0.5, 2],
    lagsUs: [0, 4e6, 9e6],
  };
  const journal = journalOf((board, own) =>
    outOfStep(uneven).map((part) => inject(system, part, setting({ logKb: 5 }), board, own)),
  );
  const timesAt = (slot) => journal.filter(({ instances }) => instances.includes(slot)).map(({ timeS }) => timeS);
  expect(timesAt('api-0').slice(0, 6)).toEqual([10, 17, 20, 34, 43, 46.5]);
  expect(timesAt('api-1').slice(0, 4)).toEqual([14, 28, 37, 40.5]);
  // A pod that is added later has the fault too.
  expect(timesAt('api-4')).toEqual(timesAt('api-1'));
});
