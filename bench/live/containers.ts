// Whether a remedy and a wrong action come to the same in containers as on the virtual clock. It needs a Docker engine
// and an idle machine, and takes six minutes a run. Two cores carry two runs at once.
//   node dist/bench/live/containers.js [AT_ONCE] [FAULT...]
import PQueue from 'p-queue';
import { table } from '../../cli/terminal.js';
import type { Slot } from '../../contract/generation.js';
import type { LiveAction } from '../../contract/live/actions.js';
import { prepareDocker, runDocker } from '../../docker/run-docker.js';
import { catalogFor, faultOf, loadCatalog } from '../../faults/catalog.js';
import { loadMechanism } from '../../faults/load-mechanisms.js';
import { remedyActions } from '../../generator/live/remedy-actions.js';
import { narrowSpec } from '../../generator/planning/narrow.js';
import { planCases } from '../../generator/planning/plan.js';
import { readSpec } from '../../generator/planning/spec-file.js';
import { perform } from '../../generator/scenarios/perform.js';
import { judgedIn, type Scenario } from '../../generator/scenarios/scenario.js';
import { scenariosFor } from '../../generator/scenarios/slot-scenarios.js';
import { standingMechanisms, tryScenario } from '../../generator/try-scenario.js';
import { attainments } from '../../generator/verification/objectives.js';
import type { Runtime } from '../../simulator/play.js';
import { userRequests } from '../../simulator/recording.js';
import { runVirtual } from '../../simulator/virtual/run-virtual.js';

/** By fault: what one might do to the entity that is to blame, and that does not end it. */
const WRONG: Record<string, LiveAction['do']> = {
  'wrong-address': 'restart',
  'connection-leak': 'restart',
  'heavy-report': 'end-job',
  'lock-contention': 'end-query',
};

const whole = await loadCatalog();
const { spec: study } = readSpec('fidelity-platform', whole);
const catalog = catalogFor(study, whole);

/** The fault's first scenario that the virtual runtime would keep. */
async function scenarioOf(fault: string): Promise<Scenario> {
  const spec = narrowSpec(study, catalog, { cases: 1, systems: ['kiosk'], faults: [fault] });
  const slot = planCases({ seed: `live/${fault}`, spec, catalog, excluded_families: [] }).slots[0] as Slot;
  for await (const { scenario } of scenariosFor(slot, spec, catalog, 'docker')) {
    const { checks } = await tryScenario(scenario, { caseId: slot.case_id, catalog, runtime: 'virtual' });
    if (checks.every(({ passed }) => passed)) return scenario;
  }
  throw new Error(`No scenario of ${fault} verifies.`);
}

/** How the alerted journey fared before the onset, and in the last third of the time after the actions began. */
async function outcomeOn(runtime: Runtime, scenario: Scenario, fault: string, actions: LiveAction[]) {
  const mechanism = await loadMechanism(catalog, faultOf(catalog, fault).mechanism);
  const standing = await standingMechanisms(scenario, catalog);
  const requests = userRequests((await perform(scenario, mechanism, runtime, { standing, actions })).recording);
  const { windowStartUs, onsetUs, settledUs, endUs } = scenario.timeline;
  const [before] = attainments(requests, judgedIn(scenario), windowStartUs, onsetUs);
  const [after] = attainments(requests, judgedIn(scenario), settledUs, endUs);
  const text = `${after?.met ? 'recovered' : 'not recovered'}, ${after?.bad} of ${after?.requests} bad${before?.met ? '' : ' (unwell before the onset)'}`;
  return { met: after?.met, text };
}

const [atOnce = 2, ...chosen] = process.argv.slice(2);
const pairs = [];
for (const [fault, wrong] of Object.entries(WRONG)) {
  if (chosen.length > 0 && !chosen.includes(fault)) continue;
  const scenario = await scenarioOf(fault);
  for (const actions of [remedyActions(scenario), [{ do: wrong, target: scenario.injection?.component }]])
    pairs.push({ fault, scenario, actions, virtual: await outcomeOn(runVirtual, scenario, fault, actions) });
}
await prepareDocker();
const rows = await new PQueue({ concurrency: Number(atOnce) }).addAll(
  pairs.map(({ fault, scenario, actions, virtual }) => async () => {
    const real = await outcomeOn(runDocker, scenario, fault, actions);
    if (real.met !== virtual.met) process.exitCode = 1;
    return [fault, actions.map((action) => action.do).join(', '), virtual.text, real.text];
  }),
);
console.log(table([['Fault', 'Actions', 'Virtual', 'Containers'], ...rows]));
