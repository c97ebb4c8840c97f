import { expect, test } from 'vitest';
import { loadMechanism } from '../../../faults/load-mechanisms.js';
import { movedSignals } from '../../../faults/signatures/moved-signals.js';
import { captureEvidence, metricTable } from '../../../generator/capture/evidence.js';
import { perform } from '../../../generator/scenarios/perform.js';
import { tryScenario } from '../../../generator/try-scenario.js';
import { verify } from '../../../generator/verification/checks.js';
import { runVirtual } from '../../../simulator/virtual/run-virtual.js';
import { catalog, shopScenario } from '../../fixtures/scenarios.js';

// Clock skew moves the times of spans, and the certificate's precondition reads spans from before the onset.
test.each(['gateway/clock-skew', 'payments/expired-certificate'])(
  'excerpts of %s give the evidence and the verdict that whole recordings give',
  async (cause) => {
    const scenario = shopScenario(cause);
    const trial = await tryScenario(scenario, { caseId: 'a', catalog, runtime: 'virtual' });
    const mechanism = await loadMechanism(catalog, trial.cause.fault.mechanism);
    const run = (await perform(scenario, mechanism, runVirtual)).recording;
    const control = (await perform(scenario, null, runVirtual)).recording;
    const evidence = captureEvidence('a', scenario, trial.candidates, run);
    const whole = verify({ ...trial, run, control, evidence });

    expect(trial.run.spans.length + trial.control.spans.length).toBeLessThan(0.85 * 2 * run.spans.length);
    expect(JSON.stringify(trial.evidence) === JSON.stringify(evidence)).toBe(true);
    expect(trial.checks).toEqual(whole.checks);
    const moved = ({ after, reference }) => movedSignals(after, reference);
    expect(moved(trial.scene)).toEqual(moved(whole.scene));
    const metrics = ({ samples }) => metricTable(samples, scenario.timeline);
    expect(metrics(trial.control)).toEqual(metrics(control));
  },
);
