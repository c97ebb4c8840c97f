import { beforeAll, expect, test } from 'vitest';
import { playOf } from '../../api/live/open-incident.js';
import { ruleIn } from '../../contract/standing-rule.js';
import { loadCatalog } from '../../faults/catalog.js';
import { Rehearsals } from '../../generator/depth/rehearsal.js';
import { yardsticksOf } from '../../generator/live/outcome.js';
import { perform } from '../../generator/scenarios/perform.js';
import { judgedIn, rulesOf } from '../../generator/scenarios/scenario.js';
import { healthyRun } from '../../generator/systems/healthy-run.js';
import { tryScenario } from '../../generator/try-scenario.js';
import { usersOnlyRuntime } from '../../generator/verification/excerpts.js';
import { attainments } from '../../generator/verification/objectives.js';
import { checkCitation } from '../../harness/scoring/citations.js';
import { userRequests } from '../../simulator/recording.js';
import { deepCase } from '../fixtures/deep-case.js';
import { workspace } from '../fixtures/workspace.js';

const at = workspace();
let label;
let record;
let evidence;
let play;

beforeAll(async () => {
  const made = await deepCase(at, { category: 'data', fault: 'heavy-report', difficulty: 'medium', seed: 'depth' });
  ({ label, record, evidence } = made);
  play = await playOf(made.testbed, label.case_id);
});

/** How the alerted journey fares, and which rules act, with or without the cause. */
async function outcomeOf(scenario, mechanism) {
  const { onsetUs, reportedUs } = scenario.timeline;
  const { recording, journal } = await perform(scenario, mechanism, usersOnlyRuntime(reportedUs), {
    standing: play.standing,
  });
  const fared = attainments(userRequests(recording), scenario.objectives, onsetUs, reportedUs);
  const { journey } = judgedIn(scenario)[0];
  return {
    alerted: fared.find((each) => each.journey === journey),
    others: fared.filter((each) => each.journey !== journey),
    acting: journal.map(({ by }) => by),
  };
}

test('the story runs from the cause, through a reaction, to the site', () => {
  const { chain } = record.story;
  expect(chain[0]).toMatchObject({ role: 'cause', entity: label.component, fault: label.fault });
  expect(chain.filter(({ role }) => role === 'reaction')).toHaveLength(1);
  expect(chain.at(-1).entity).toBe(label.site);
  expect(label.hops).toBeGreaterThanOrEqual(2);
});

test("every citation is found in the agent's files, and those of the chain differ from the control", () => {
  const checked = (chain) =>
    chain.flatMap(({ citations }) => citations.map((each) => checkCitation(each, evidence, record)));
  const own = checked(record.story.chain);
  expect(own.length).toBeGreaterThan(3);
  expect(own.filter(({ exists, changed }) => !exists || changed === false)).toEqual([]);
  const theirs = record.story.bystanders.flatMap(({ chain }) => checked(chain));
  expect(theirs.length).toBeGreaterThan(0);
  expect(theirs.filter(({ exists }) => !exists)).toEqual([]);
});

test('the journey is hurt only by way of the reaction, which only the cause sets off', async () => {
  const { scenario, mechanism } = play;
  const [{ by }] = rulesOf(scenario);
  const whole = await outcomeOf(scenario, mechanism);
  expect(whole.alerted.breached).toBe(true);
  expect(whole.acting).toContain(by);
  const rules = scenario.depth.rules.filter((rule) => rule.by !== by);
  expect((await outcomeOf({ ...scenario, depth: { ...scenario.depth, rules } }, mechanism)).alerted.met).toBe(true);
  const control = await outcomeOf(scenario, null);
  expect(control.alerted.met).toBe(true);
  expect(control.acting).not.toContain(by);
  expect(control.acting).toEqual(expect.arrayContaining(record.story.bystanders.map(({ cause_id }) => cause_id)));
});

test('a reaction that another peer set off fails the check of effect', async () => {
  const { scenario } = play;
  const [{ by, watches }] = rulesOf(scenario);
  const rules = scenario.depth.rules.map((rule) => (rule.by === by ? { ...rule, watches: 'gateway' } : rule));
  const misled = { ...scenario, depth: { ...scenario.depth, rules } };
  const { checks } = await tryScenario(misled, { caseId: 'misled', catalog: await loadCatalog(), runtime: 'virtual' });
  const effect = checks.find(({ check }) => check === 'effect');
  expect(effect).toMatchObject({ passed: false, detail: expect.stringContaining(`was set off by ${watches}`) });
});

test("every rule stands in its service's configuration, among others that never act", () => {
  const { rules } = play.scenario.depth;
  const configOf = (component) =>
    evidence.objects.find(({ object }) => object.metadata.name === `${component}-config`).object.data;
  for (const { component, slowMs, name } of rules)
    expect(ruleIn(configOf(component))).toEqual({ name, slowMs, badRatio: 0.35 });
  expect(rules.filter(({ by }) => !record.injection.some((entry) => entry.by === by)).length).toBeGreaterThan(0);
});

test('bystanders are allowed causes, and nothing but the blip is made by hand', () => {
  const { bystanders } = record.story;
  expect(bystanders.length).toBeGreaterThanOrEqual(2);
  expect(evidence.task.allowed_causes).toEqual(expect.arrayContaining(bystanders.map(({ cause_id }) => cause_id)));
  expect(play.scenario.decoys.map(({ kind }) => kind)).toEqual(['slowdown']);
});

test("live, the cause's remedy resolves the incident, though bystanders go on hurting other journeys", () => {
  const { idle, remedy } = yardsticksOf(play);
  expect(play.scenario.depth.troubled.length).toBeGreaterThan(0);
  expect([idle.resolved, remedy.resolved]).toEqual([false, true]);
});

test('a rehearsal shows whom a fault loads, however far down the calls', () => {
  const run = healthyRun(play.scenario.system);
  const storm = {
    *apply(target) {
      return yield* target.set({ eagerRetries: { peer: 'payments', count: 4 } });
    },
  };
  const rehearsals = new Rehearsals(run, new Map([['storm', storm]]));
  const { loaded } = rehearsals.of([{ fault: 'storm', component: 'checkout', instances: ['checkout'], params: {} }]);
  expect([...loaded]).toEqual(expect.arrayContaining(['payments', 'card-network']));
  expect(rehearsals.of([]).loaded.size).toBe(0);
});
