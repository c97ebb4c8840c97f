import type { Runtime } from '../../simulator/play.js';
import { runExcerpt, type runVirtual } from '../../simulator/virtual/run-virtual.js';
import { TraceIds } from '../capture/trace-ids.js';
import type { Scenario } from '../scenarios/scenario.js';

/** The virtual runtime, keeping the spans that the evidence and the checks read. */
export function faultyRuntime(scenario: Scenario, withBaseline: boolean): Runtime {
  const { windowStartUs, onsetUs, windowEndUs, endUs } = scenario.timeline;
  const fromUs = withBaseline ? windowStartUs : onsetUs;
  const ids = new TraceIds(scenario);
  return (stage, scripts) =>
    runExcerpt(stage, scripts, {
      untilUs: endUs,
      keeps: { fromUs, toUs: windowEndUs, earlier: ids },
    });
}

/** Up to the onset a control is the faulty run again, and after the window it has nothing to recover from. */
export function controlRuntime({ timeline: { onsetUs, windowEndUs } }: Scenario): Runtime {
  return (stage, scripts) =>
    runExcerpt(stage, scripts, {
      untilUs: windowEndUs,
      keeps: { fromUs: onsetUs, toUs: Number.POSITIVE_INFINITY, earlier: null },
    });
}

/** For a run of which only the users' requests, up to a time, are read. */
export function usersOnlyRuntime(untilUs: number): typeof runVirtual {
  const keeps = { fromUs: Number.POSITIVE_INFINITY, toUs: untilUs, earlier: null };
  return (stage, scripts) => runExcerpt(stage, scripts, { untilUs, keeps });
}
