import { expect, test } from 'vitest';
import { candidatesOf } from '../../../faults/eligibility.js';
import { Dice } from '../../../generator/dice.js';
import { drawHistory } from '../../../generator/scenarios/history.js';
import { catalog } from '../../fixtures/scenarios.js';

test("a component's versions go forward", () => {
  const timeline = { windowStartUs: 0, onsetUs: 1e9, reportedUs: 12e8, windowEndUs: 12e8 };
  const plan = { timeline, candidates: candidatesOf(catalog.systems.kiosk, catalog.faults), nearOnset: 2, cause: null };
  const numberOf = ({ summary }) => summary.match(/\d+/g).reduce((so, part) => 100 * so + Number(part), 0);
  const steps = Array.from({ length: 40 }, (_, round) => {
    const deploys = drawHistory(plan, new Dice(`history ${round}`, 'test')).changes.filter(
      ({ kind }) => kind === 'deploy',
    );
    return deploys.flatMap((deploy) => {
      const next = deploys.find(({ component, timeUs }) => component === deploy.component && timeUs > deploy.timeUs);
      return next ? numberOf(next) - numberOf(deploy) : [];
    });
  }).flat();
  expect(steps.length).toBeGreaterThan(20);
  expect(Math.min(...steps)).toBeGreaterThan(0);
});
