import { type CheckName, type CheckResult, checkName } from '../../contract/case-record.js';
import { readsSpans } from '../../contract/signature.js';
import type { Candidate } from '../../faults/eligibility.js';
import { describeReading, read } from '../../faults/signatures/conditions.js';
import { Period } from '../../faults/signatures/period.js';
import { userRequests } from '../../simulator/recording.js';
import { type SpanRecord, SpanTable } from '../../simulator/span-table.js';
import { arrivalsOf } from '../../simulator/workload/arrivals.js';
import { calendar } from '../capture/calendar.js';
import { telemetryOf } from '../capture/telemetry.js';
import { worldOf } from '../capture/world/world.js';
import { judgedIn, type Scenario, stageOf } from '../scenarios/scenario.js';
import { ALERT_WINDOW_US, attainments, describeWorst } from './objectives.js';
import { checkChain, checkOnlyCause } from './only-cause.js';
import { evidenceScene, unsampledScene } from './scenes.js';
import type { Finding, Observations, Verdict } from './verdict.js';

const LEAST_LOAD_SHARE = 0.97;
const SPELL_US = 60_000_000;

/** Beside a control, only a precondition reads the unsampled spans from before the onset. With no fault, they are the reference. */
export const readsBaselineSpans = (cause: Candidate | null) => !cause || cause.fault.preconditions.some(readsSpans);

/** The checks that need no control: baseline, impact, answerable and recovery. */
export function verifyAlone(observed: Omit<Observations, 'control'>): Omit<Verdict, 'scene' | 'site'> {
  const { scenario, cause, run, evidence } = observed;
  const [{ timeline }, objectives] = [scenario, judgedIn(scenario)];
  const requests = userRequests(run);
  const baseline = checkBaseline(observed, requests);
  const world = scenario.system.platform && worldOf(scenario, run);
  const seen = evidenceScene(evidence, calendar(timeline.epochMs)(timeline.onsetUs), scenario.additions, world);
  const { rivals, site: _seenSite, ...answerable } = checkOnlyCause(observed, seen, 'files');
  if (!cause)
    return {
      checks: named({
        baseline,
        impact: checkAlerted(scenario, requests, checkUnharmed(scenario, requests)),
        answerable,
      }),
      rivals,
    };

  const felt = attainments(requests, objectives, timeline.onsetUs, timeline.reportedUs);
  const healed = attainments(requests, objectives, timeline.settledUs, timeline.endUs);
  const checks = named({
    baseline,
    impact: checkAlerted(scenario, requests, {
      passed: felt.some(({ breached }) => breached),
      detail: `From the onset to the report, ${describeWorst(felt)}.`,
    }),
    answerable,
    recovery: {
      passed: healed.every(({ met }) => met),
      detail: `After ${scenario.alert ? 'the remedy' : 'removal'}, at worst ${describeWorst(healed)}.`,
    },
  });
  return { checks, rivals };
}

/** All the checks. Those of `verifyAlone` are not made again if they are given. */
export function verify(observed: Observations, alone = verifyAlone(observed)): Verdict {
  const { scenario, cause, run, control } = observed;
  const scene = unsampledScene(scenario, run, control);
  const { rivals, site, ...label } = checkOnlyCause(observed, scene, 'unsampled');
  const causal = cause && {
    effect: checkChain(observed, cause, scene),
    cause: control ? checkControl(scenario, userRequests(control)) : checkCoincidence(scenario, userRequests(run)),
  };
  const place = ({ check }: CheckResult) => checkName.options.indexOf(check);
  return {
    checks: [...alone.checks, ...named({ ...causal, label })].sort((a, b) => place(a) - place(b)),
    scene,
    site,
    rivals: [...new Set([...rivals, ...alone.rivals])],
  };
}

function named(findings: Partial<Record<CheckName, Finding>>): CheckResult[] {
  return Object.entries(findings).map(([check, finding]) => ({ check: check as CheckName, ...finding }));
}

function checkBaseline(
  { scenario, cause, run, evidence: { topology } }: Omit<Observations, 'control'>,
  requests: readonly SpanRecord[],
): Finding {
  const { windowStartUs, onsetUs } = scenario.timeline;
  const inBaseline = (timeUs: number) => timeUs >= windowStartUs && timeUs < onsetUs;
  const planned = arrivalsOf(stageOf(scenario)).filter(({ timeUs, journey }) => journey && inBaseline(timeUs)).length;
  const arrived = requests.filter(({ startUs }) => inBaseline(startUs)).length;
  const load = `${arrived} of ${planned} planned requests arrived`;
  if (arrived < LEAST_LOAD_SHARE * planned) return { passed: false, detail: `Before the onset, only ${load}.` };
  const before = attainments(requests, judgedIn(scenario), windowStartUs, onsetUs);
  const missed = before.filter(({ met }) => !met);
  if (missed.length > 0) return { passed: false, detail: `Before the onset, ${describeWorst(missed)}.` };
  if (cause) {
    const period = new Period(
      readsBaselineSpans(cause)
        ? telemetryOf(run, scenario)
        : { ...telemetryOf(run, scenario), spans: new SpanTable() },
      windowStartUs,
      onsetUs,
    );
    for (const condition of cause.fault.preconditions) {
      const reading = read(
        condition,
        { topology, after: period, reference: period, changes: [] },
        { target: cause.component, peer: null },
      );
      if (!reading.holds)
        return { passed: false, detail: `A precondition fails: ${describeReading(condition, reading)}.` };
    }
  }
  return { passed: true, detail: `Before the onset, ${load}, and at worst ${describeWorst(before)}.` };
}

/** On a platform, a case also needs its alert to be firing at the report. */
function checkAlerted(scenario: Scenario, requests: readonly SpanRecord[], impact: Finding): Finding {
  if (!scenario.alert || !impact.passed) return impact;
  const { reportedUs } = scenario.timeline;
  const latest = attainments(requests, judgedIn(scenario), reportedUs - ALERT_WINDOW_US, reportedUs);
  return latest.every(({ met }) => met)
    ? { passed: false, detail: `No alert fires: in the last minute, ${describeWorst(latest)}.` }
    : impact;
}

function checkControl(scenario: Scenario, requests: readonly SpanRecord[]): Finding {
  const [{ timeline }, objectives] = [scenario, judgedIn(scenario)];
  const results = [timeline.reportedUs, timeline.windowEndUs].flatMap((toUs) =>
    attainments(requests, objectives, timeline.onsetUs, toUs),
  );
  return {
    passed: results.every(({ met }) => met),
    detail: `In the control, at worst ${describeWorst(results)}.`,
  };
}

/** With no control, the breach must begin with the fault and end with its removal. */
function checkCoincidence(scenario: Scenario, requests: readonly SpanRecord[]): Finding {
  const [{ timeline }, objectives] = [scenario, judgedIn(scenario)];
  const { windowStartUs, onsetUs, settledUs, endUs } = timeline;
  const outside = [
    ...attainments(requests, objectives, Math.max(windowStartUs, onsetUs - SPELL_US / 2), onsetUs),
    ...attainments(requests, objectives, settledUs, endUs),
  ];
  return {
    passed: !outside.some(({ breached }) => breached),
    detail: `Just before the onset and after removal, at worst ${describeWorst(outside)}.`,
  };
}

/** With no fault, every objective is met over the window and after its would-be onset, and breached in no minute of it. */
function checkUnharmed(scenario: Scenario, requests: readonly SpanRecord[]): Finding {
  const [{ timeline }, objectives] = [scenario, judgedIn(scenario)];
  const { windowStartUs, onsetUs, windowEndUs } = timeline;
  const overall = [windowStartUs, onsetUs].flatMap((fromUs) => attainments(requests, objectives, fromUs, windowEndUs));
  const failures = overall.filter(({ met }) => !met);
  for (let fromUs = windowStartUs; fromUs < windowEndUs; fromUs += SPELL_US / 2) {
    failures.push(
      ...attainments(requests, objectives, fromUs, Math.min(windowEndUs, fromUs + SPELL_US)).filter(
        ({ breached }) => breached,
      ),
    );
  }
  return failures.length > 0
    ? { passed: false, detail: `With no fault, ${describeWorst(failures)}.` }
    : { passed: true, detail: `No journey was hurt: at worst ${describeWorst(overall)}.` };
}
