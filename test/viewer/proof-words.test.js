import { expect, test } from 'vitest';
import { conditionSchema } from '../../contract/signature.js';
import { loadCatalog } from '../../faults/catalog.js';
import { describeReading } from '../../faults/signatures/conditions.js';
import { detailInWords, settingsInWords } from '../../viewer/browser/case/proof-words.js';

const inWords = (conditions, reading) =>
  detailInWords(`The signature holds: ${conditions.map((one) => describeReading(one, reading)).join('; ')}.`);

test('a signature’s conditions become sentences, with what was found', () => {
  const conditions = [
    { metric: 'lag_s', stat: 'max', at: 'peer', rises_by: 10, rises_times: 4 },
    { event: 'call.failed', with: { failure: 'quota' }, at: 'anywhere' },
    { calls: 'in', measure: 'error_share', falls_to: 0.25 },
  ].map((condition) => conditionSchema.parse(condition));
  expect(inWords(conditions, { value: 99.94, reference: 0 })).toEqual({
    lead: 'The signature holds:',
    conditions: [
      'The peak of lag_s at some instance of its peer must rise by 10 and rise 4-fold.',
      'Log lines a minute of “call failed” (failure quota) at any component must appear.',
      'The error share of calls into the cause must fall to 25%.',
    ].map((sentence) => `${sentence} Found 99.9, against 0 without the fault.`),
  });
});

test('no condition of the catalog is left in its notation', async () => {
  const { faults } = await loadCatalog();
  const all = Object.values(faults).flatMap(({ signature }) => signature.flatMap((route) => route.all));
  const { conditions } = inWords(all, { value: 1e-7, reference: null });
  expect(conditions).toHaveLength(all.length);
  expect(conditions.filter((sentence) => /[{}]|undefined|NaN|\w: /.test(sentence))).toEqual([]);
});

test('settings are told with their units', () => {
  const settings = { jobRunsOn: true, rateLimitPerS: 0.716405, timeout: { peer: 'db', ms: 13.21 } };
  expect(settingsInWords(settings)).toBe('job runs on, rate limit 0.716 a second, timeout (peer db, 13.2 ms)');
});
