import fc from 'fast-check';
import { expect, test } from 'vitest';
import { familyName } from '../../../contract/generation.js';
import { planCases } from '../../../generator/planning/plan.js';
import { readSpec } from '../../../generator/planning/spec-file.js';
import { catalog } from '../../fixtures/scenarios.js';

const [standard, demo] = ['standard', 'demo'].map((name) => readSpec(name, catalog).spec);
const planOf = (spec, seed = 'a') => planCases({ seed, spec, catalog, excluded_families: [] });
const count = (slots, holds) => slots.filter(holds).length;

test('the standard spec has 54 cases a category, 18 in validation, each a family of its own', () => {
  const { slots, remarks } = planOf(standard);
  expect(slots).toHaveLength(486);
  expect(remarks).toEqual([]);
  for (const name of Object.keys(standard.categories)) {
    const own = slots.filter(({ category }) => category === name);
    expect([
      own.length,
      count(own, ({ partition }) => partition === 'validation'),
      count(own, ({ families }) => families.length > 0),
    ]).toEqual([54, 18, 18]);
    expect(count(own, ({ difficulty }) => difficulty === 'hard')).toBeGreaterThanOrEqual(name === 'none' ? 13 : 18);
  }
  const families = slots.flatMap((slot) => slot.families.map(familyName));
  expect(new Set(families).size).toBe(families.length);
  expect(count(slots, ({ loud }) => loud)).toBe(27);
});

test('any size and split gives exactly that many cases, and no family in two partitions', () => {
  const weight = fc.integer({ min: 1, max: 5 });
  const split = fc.record({ test: weight, validation: weight, holdout: fc.integer({ min: 0, max: 2 }) });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 200 }), split, fc.string(), (cases, weights, seed) => {
      const { slots, remarks } = planOf({ ...demo, cases, split: weights }, seed);
      expect(new Set(slots.map(({ case_id }) => case_id)).size).toBe(cases);
      const homes = new Map();
      for (const { families, partition } of slots) {
        for (const name of families.map(familyName)) {
          expect(homes.get(name) ?? partition).toBe(partition);
          homes.set(name, partition);
        }
      }
      for (const category of Object.keys(demo.categories)) {
        const partitions = new Set(
          slots.filter((slot) => slot.category === category).map(({ partition }) => partition),
        );
        const complete = partitions.size === Object.values(weights).filter(Boolean).length;
        expect(remarks.some((remark) => remark.includes(`"${category}"`))).toBe(!complete);
      }
    }),
    { seed: 1, numRuns: 15 },
  );
});

test('cases follow the weights of their categories', () => {
  const { slots } = planOf({ ...demo, cases: 40, categories: { network: 3, none: 1 } });
  expect(count(slots, ({ category }) => category === 'network')).toBe(30);
});

test('a fault that runs out of families is weighted up, so that each fault counts the same', () => {
  const { slots } = planOf({ ...demo, cases: 20, cases_per_family: 1, categories: { dependency: 1 } });
  const mass = (fault) => slots.filter((slot) => slot.fault === fault).reduce((sum, { weight }) => sum + weight, 0);
  expect(count(slots, ({ fault }) => fault === 'provider-rate-limit')).toBe(1);
  expect(mass('provider-rate-limit')).toBeCloseTo(5);
  expect(mass('expired-certificate')).toBeCloseTo(5);
});

test('ids depend on the seed, and their order does not follow the categories', () => {
  const [a, b] = [planOf(demo, 'a').slots, planOf(demo, 'b').slots];
  expect(a.filter(({ case_id }) => b.some((slot) => slot.case_id === case_id))).toEqual([]);
  expect(count(a, ({ category }, i) => category === a[i + 1]?.category)).toBeLessThan(14);
});

test('a system that is unhealthy with no fault is refused before any case is tried', () => {
  const shop = structuredClone(catalog.systems.shop);
  shop.journeys.browse.objective = { latency_ms: 50, target: 0.95 };
  const plan = () =>
    planCases({ seed: 'a', spec: demo, catalog: { ...catalog, systems: { shop } }, excluded_families: [] });
  expect(plan).toThrow(/"shop" is unhealthy with no fault: browse had/);
});

test('a fault with no target is named', () => {
  const faults = catalog.faults.map((fault) =>
    fault.id === 'hang' ? { ...fault, targets: { ...fault.targets, min_replicas: 9 } } : fault,
  );
  const { remarks } = planCases({ seed: 'a', spec: demo, catalog: { ...catalog, faults }, excluded_families: [] });
  expect(remarks).toEqual([expect.stringContaining('"hang" is never drawn')]);
});

test('a fault whose families are all excluded is told from one with no target', () => {
  const spec = { ...demo, systems: { ...demo.systems, named: ['shop'], generated_share: 0 }, cases_per_family: 99 };
  const excluded_families = Object.keys(catalog.systems.shop.components).map((name) => `shop/${name}/hang`);
  const { remarks } = planCases({ seed: 'a', spec, catalog, excluded_families });
  expect(remarks).toContain('The fault "hang" is never drawn: its families are all excluded.');
});
