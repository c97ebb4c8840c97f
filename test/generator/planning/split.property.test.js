import fc from 'fast-check';
import { expect, test } from 'vitest';
import { familyName } from '../../../contract/generation.js';
import { groupBy } from '../../../contract/group-by.js';
import { loadCatalog } from '../../../faults/catalog.js';
import { deal, fillEvenly } from '../../../generator/planning/apportion.js';
import { planCases, ShortfallError } from '../../../generator/planning/plan.js';
import { readSpec } from '../../../generator/planning/spec-file.js';

const holds = (numRuns, ...property) => fc.assert(fc.property(...property), { seed: 9, numRuns });
const sum = (values) => values.reduce((total, value) => total + value, 0);
const weightsOver = (names) =>
  fc.dictionary(fc.constantFrom(...names), fc.integer({ min: 1, max: 5 }), { minKeys: 1, noNullPrototype: true });

const catalog = await loadCatalog();
const { spec: demo } = readSpec('demo', catalog);
const generations = fc
  .record({
    seed: fc.uuid(),
    cases: fc.integer({ min: 1, max: 150 }),
    categories: weightsOver(Object.keys(demo.categories)),
    split: weightsOver(['train', 'validation', 'test', 'holdout']),
    cases_per_family: fc.integer({ min: 1, max: 10 }),
    generated_share: fc.constantFrom(0, 0.3, 0.667),
  })
  .map(({ seed, generated_share, ...own }) => ({
    seed,
    spec: { ...demo, ...own, systems: { ...demo.systems, generated_share } },
  }));

/** Checks a law of every plan that the catalog can fill. */
function everyPlan(law) {
  holds(40, generations, ({ seed, spec }) => {
    const plan = (excluded_families = []) => {
      try {
        return planCases({ seed, spec, catalog, excluded_families });
      } catch (error) {
        fc.pre(!(error instanceof ShortfallError));
        throw error;
      }
    };
    law(plan(), spec, plan);
  });
}
const familiesOf = (slots) => slots.flatMap(({ families }) => families.map(familyName));

test('a plan has exactly the cases asked for, under distinct ids, and is the same every time', () => {
  everyPlan((made, spec, planAgain) => {
    expect(made.slots).toHaveLength(spec.cases);
    expect(new Set(made.slots.map(({ case_id }) => case_id)).size).toBe(spec.cases);
    expect(planAgain()).toEqual(made);
  });
});

test('no family can fall in two partitions, or have more cases than the spec allows', () => {
  everyPlan(({ slots }, spec) => {
    const chances = slots.flatMap((slot) =>
      familiesOf([slot]).map((family) => ({ family, partition: slot.partition })),
    );
    for (const [family, members] of groupBy(chances, (chance) => chance.family)) {
      expect(new Set(members.map(({ partition }) => partition)).size, family).toBe(1);
      expect(members.length, family).toBeLessThanOrEqual(spec.cases_per_family);
    }
  });
});

test('every category is in every partition, or a remark names the two', () => {
  everyPlan(({ slots, remarks }, spec) => {
    for (const category of Object.keys(spec.categories)) {
      const present = new Set(slots.filter((slot) => slot.category === category).map(({ partition }) => partition));
      for (const partition of Object.keys(spec.split)) {
        const remarked = remarks.some((remark) => remark.includes(`"${category}"`) && remark.includes(partition));
        expect(present.delete(partition), `${category} in ${partition}`).toBe(!remarked);
      }
      expect([...present]).toEqual([]);
    }
  });
});

test('an excluded family is never planned', () => {
  everyPlan(({ slots }, _, planWithout) => {
    const excluded = familiesOf(slots.slice(0, 1));
    expect(familiesOf(planWithout(excluded).slots).filter((family) => excluded.includes(family))).toEqual([]);
  });
});

test('dealing gives each name its share to within two items, once there are enough to go round', () => {
  holds(500, fc.integer({ min: 20, max: 300 }), weightsOver(['a', 'b', 'c', 'd']), (count, weights) => {
    const dealt = deal(Array(count).fill(1), weights);
    for (const [name, weight] of Object.entries(weights)) {
      const got = dealt.filter((to) => to === name).length;
      expect(got).toBeGreaterThan(0);
      expect(Math.abs(got - (count * weight) / sum(Object.values(weights)))).toBeLessThan(2);
    }
  });
});

test('filling evenly respects each capacity, and leaves a place behind only when it is full', () => {
  holds(500, fc.nat(200), fc.array(fc.nat(40), { maxLength: 8 }), (count, capacities) => {
    const filled = fillEvenly(count, capacities);
    expect(sum(filled)).toBe(Math.min(count, sum(capacities)));
    filled.forEach((got, i) => {
      expect(got).toBeLessThanOrEqual(capacities[i]);
      if (got < Math.max(...filled) - 1) expect(got).toBe(capacities[i]);
    });
  });
});
