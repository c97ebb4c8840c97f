import { describe, expect, test } from 'vitest';
import { answerSchema } from '../../../contract/answer.js';
import { BUILT_INS } from '../../../harness/agents/built-in/index.js';
import { checkCitation } from '../../../harness/scoring/citations.js';
import { collectedIncident } from '../../fixtures/collected-incident.js';
import { stagedIncident } from '../../fixtures/staged-incident.js';

const diagnose = (evidence, agent = 'investigator') =>
  answerSchema.parse(BUILT_INS.get(agent).diagnose(evidence, { repeat: 0, priors: {} }));
const causeOf = (staging) => diagnose(collectedIncident(staging)).cause_id;

const rise = (before, during) => [before, before, before, before, during, during];
const FILLS = rise(2, 100);
const lateInto = (callee) => (_, to, second) => to === callee && second >= 0 && 400;

describe('the investigator, on metrics of any name', () => {
  test.each([
    ['a percentage', { 'cpu (%)': FILLS }, 'cart/cpu-hog'],
    ['a fraction', { container_cpu_utilization: rise(0.3, 0.95) }, 'cart/cpu-hog'],
    ['memory', { 'memory (%)': rise(40, 95) }, 'cart/memory-hog'],
    ['an amount, where the share is always 0', { 'cpu (%)': rise(0, 0), cpu_m: rise(20, 2000) }, 'cart/cpu-hog'],
    ['a CPU that was full before the report', { 'cpu (%)': rise(100, 100) }, 'cart/cpu-hog'],
  ])('prefers a full resource to a latency that leaps: %s', (_, cart, cause) => {
    expect(causeOf({ series: { cart } })).toBe(cause);
  });

  test.each([
    ['memory that was always full', { 'memory (%)': rise(99, 99) }],
    ["the machine's CPU", { 'node cpu (%)': FILLS }],
    ['a CPU that fell idle', { 'cpu idle (%)': FILLS }],
    ['the end of earlier trouble', { 'cpu (%)': [100, 100, 100, 60, 2, 2] }],
  ])('passes over %s', (_, words) => {
    expect(causeOf({ series: { words, cart: { 'cpu (%)': rise(2, 35) } } })).toBe('cart/cpu-hog');
  });

  test('names a full CPU, not the late links that it causes', () => {
    expect(causeOf({ series: { cart: { 'cpu (%)': FILLS } }, linkMs: lateInto('cart') })).toBe('cart/cpu-hog');
  });
});

describe('the investigator, on spans with no kinds, peers or statuses', () => {
  test.each(['front', 'cart', 'search', 'stock', 'words'])('finds %s when all of its links are late', (name) => {
    const linkMs = (from, to, second) => [from, to].includes(name) && second >= 0 && 400;
    expect(causeOf({ linkMs })).toBe(`${name}/network-delay`);
  });

  test.each([
    ['only the calls to it are late', { linkMs: lateInto('cart') }],
    ['no trace is older than the report', { linkMs: lateInto('cart'), tracedFromS: 0 }],
    ['the delay is older than every trace', { linkMs: (_, to) => to === 'cart' && 400 }],
    [
      'one call elsewhere stalls for longer',
      { linkMs: (from, to, second) => (to === 'words' && second === 50 ? 30_000 : lateInto('cart')(from, to, second)) },
    ],
  ])('finds a delayed component where %s', (_, staging) => {
    expect(causeOf(staging)).toBe('cart/network-delay');
  });

  test('finds time lost inside a component, beside one that was always slow', () => {
    const ownMs = (name, second) => (name === 'words' ? 2000 : name === 'stock' && second >= 0 && 400);
    expect(causeOf({ ownMs })).toMatch(/^stock\//);
  });

  test('cites evidence that exists, and is surer than with no clue', () => {
    const evidence = collectedIncident({ series: { cart: { 'cpu (%)': FILLS } }, linkMs: lateInto('cart') });
    const { citations, explanation, confidence } = diagnose(evidence);
    expect(explanation).toContain('Calls from front to cart typically lost 402 ms');
    expect(citations.map((citation) => checkCitation(citation, evidence).exists)).toEqual([true, true]);
    expect(confidence).toBeGreaterThan(0.7);
    expect(diagnose(collectedIncident({})).confidence).toBeLessThan(0.2);
  });
});

test('the investigator puts where requests fail before a busy bystander, on columns that it does not know', () => {
  const staged = stagedIncident({
    hops: () => ({ store: { code: 'INTERNAL' } }),
    metrics: { reports: { cpu_cores: 1 } },
  });
  const metrics = { ...staged.metrics, columns: staged.metrics.columns.map((name) => `their_${name}`) };
  expect(diagnose({ ...staged, metrics, task: { ...staged.task, objectives: [] } }).cause_id).toMatch(/^store\//);
});

test.each(['n-sigma', 'robust-scale'])('%s does not take a short, flat baseline for a steady series', (agent) => {
  const restless = { 'latency (s)': [0.005, 20, 0.005, 0.005, 0.005, 0.005] };
  const series = { cart: { 'cpu (%)': FILLS }, words: restless, stock: restless };
  expect(diagnose(collectedIncident({ series }), agent).cause_id).toBe('cart/cpu-hog');
});
