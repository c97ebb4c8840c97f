import type { CheckName, CheckResult } from '../../contract/case-record.js';
import type { Evidence } from '../../contract/evidence.js';
import { causeId } from '../../contract/task.js';
import type { Candidate } from '../../faults/eligibility.js';
import { describeReading, read, type Scene } from '../../faults/signatures/conditions.js';
import { explainSignature, matchingCauses, signatureHolds } from '../../faults/signatures/match.js';
import { Period } from '../../faults/signatures/period.js';
import { type Recording, type SpanRecord, userRequests } from '../../simulator/recording.js';
import { SpanTable } from '../../simulator/span-table.js';
import { planArrivals } from '../../simulator/workload/arrivals.js';
import { calendar } from '../capture/calendar.js';
import { type Scenario, stageOf } from '../scenarios/scenario.js';
import { attainments, describeWorst } from './objectives.js';
import { evidenceScene, unsampledScene } from './scenes.js';

const LEAST_LOAD_SHARE = 0.97;
const SPELL_US = 60_000_000;

/** What the checks are made on. `control` is null in containers, and where there is no fault. */
export interface Observations {
  scenario: Scenario;
  candidates: readonly Candidate[];
  /** The cause that the label would name; null for none. */
  cause: Candidate | null;
  run: Recording;
  control: Recording | null;
  evidence: Evidence;
}

export interface Verdict {
  /** In the design's order. A case must pass all. */
  checks: CheckResult[];
  scene: Scene;
  /** Other causes whose signatures hold. */
  rivals: string[];
}

type Finding = Omit<CheckResult, 'check'>;

/** Beside a control, only a precondition reads the unsampled spans from before the onset. With no fault, they are the reference. */
export const readsBaselineSpans = (cause: Candidate | null) =>
  !cause ||
  cause.fault.preconditions.some(
    (condition) => 'calls' in condition || ('log' in condition && condition.log.includes('{operation}')),
  );

export function verify(observed: Observations): Verdict {
  const { scenario, candidates, cause, run, control, evidence } = observed;
  const { timeline, objectives } = scenario;
  const requests = userRequests(run);
  const scene = unsampledScene(scenario, run, control);
  const expected = cause && causeId(cause.component, cause.fault.id);
  const rivals = new Set<string>();

  const onlyTheCause = (seen: Scene, source: string): Finding => {
    const matches = matchingCauses(candidates, seen);
    const others = matches.filter((id) => id !== expected);
    for (const id of others) rivals.add(id);
    const tried = `Of ${candidates.length} causes tried on ${source}`;
    if (others.length > 0)
      return { passed: false, detail: `${tried}, these hold that should not: ${others.join(', ')}.` };
    if (!cause || matches.length > 0)
      return { passed: true, detail: `${tried}, ${expected ? `only ${expected}` : 'none'} holds.` };
    return { passed: false, detail: `${tried}, none holds. ${expected} ${explainSignature(cause, seen)}` };
  };
  const baseline = checkBaseline(observed, requests, scene);
  const label = onlyTheCause(scene, 'the unsampled telemetry');
  const answerable = onlyTheCause(
    evidenceScene(evidence, calendar(timeline.epochMs)(timeline.onsetUs)),
    "the agent's files",
  );
  const results = (findings: Partial<Record<CheckName, Finding>>) => ({
    checks: Object.entries(findings).map(([check, finding]) => ({ check: check as CheckName, ...finding })),
    scene,
    rivals: [...rivals],
  });
  if (!cause) return results({ baseline, impact: checkUnharmed(scenario, requests), label, answerable });

  const felt = attainments(requests, objectives, timeline.onsetUs, timeline.reportedUs);
  const healed = attainments(requests, objectives, timeline.settledUs, timeline.endUs);
  return results({
    baseline,
    effect: { passed: signatureHolds(cause, scene), detail: `The signature ${explainSignature(cause, scene)}` },
    impact: {
      passed: felt.some(({ breached }) => breached),
      detail: `From the onset to the report, ${describeWorst(felt)}.`,
    },
    cause: control ? checkControl(scenario, userRequests(control)) : checkCoincidence(scenario, requests),
    label,
    answerable,
    recovery: { passed: healed.every(({ met }) => met), detail: `After removal, at worst ${describeWorst(healed)}.` },
  });
}

function checkBaseline({ scenario, cause, run }: Observations, requests: SpanRecord[], { topology }: Scene): Finding {
  const { windowStartUs, onsetUs } = scenario.timeline;
  const inBaseline = (timeUs: number) => timeUs >= windowStartUs && timeUs < onsetUs;
  const planned = planArrivals(stageOf(scenario)).filter(({ timeUs, journey }) => journey && inBaseline(timeUs)).length;
  const arrived = requests.filter(({ startUs }) => inBaseline(startUs)).length;
  const load = `${arrived} of ${planned} planned requests arrived`;
  if (arrived < LEAST_LOAD_SHARE * planned) return { passed: false, detail: `Before the onset, only ${load}.` };
  const before = attainments(requests, scenario.objectives, windowStartUs, onsetUs);
  const missed = before.filter(({ met }) => !met);
  if (missed.length > 0) return { passed: false, detail: `Before the onset, ${describeWorst(missed)}.` };
  if (cause) {
    const period = new Period(
      readsBaselineSpans(cause) ? run : { ...run, spans: new SpanTable() },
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

function checkControl({ timeline, objectives }: Scenario, requests: SpanRecord[]): Finding {
  const results = [timeline.reportedUs, timeline.windowEndUs].flatMap((toUs) =>
    attainments(requests, objectives, timeline.onsetUs, toUs),
  );
  return {
    passed: results.every(({ met }) => met),
    detail: `In the control, at worst ${describeWorst(results)}.`,
  };
}

/** With no control, the breach must begin with the fault and end with its removal. */
function checkCoincidence({ timeline, objectives }: Scenario, requests: SpanRecord[]): Finding {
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
function checkUnharmed({ timeline, objectives }: Scenario, requests: SpanRecord[]): Finding {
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
