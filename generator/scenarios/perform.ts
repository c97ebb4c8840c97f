import { instancesOf } from '../../contract/system.js';
import { type InjectionEntry, inject } from '../../faults/injection.js';
import type { Mechanism } from '../../faults/mechanism.js';
import { Switchboard } from '../../faults/switchboard.js';
import type { Runtime, Script } from '../../simulator/play.js';
import type { Recording } from '../../simulator/recording.js';
import { type Decoy, type Scenario, stageOf } from './scenario.js';

export interface Performance {
  recording: Recording;
  journal: InjectionEntry[];
}

/** Runs a scenario. Without a mechanism it runs the control: all the same, but for the fault. */
export async function perform(
  scenario: Scenario,
  mechanism: Mechanism | null,
  runtime: Runtime,
  signal?: AbortSignal,
): Promise<Performance> {
  const { system, injection } = scenario;
  const board = new Switchboard();
  const journal: InjectionEntry[] = [];
  let decoysBegun = 0;
  function* stageDecoy({ component, fromUs, toUs, settings }: Decoy): Script {
    if (!component || !settings) return;
    yield { kind: 'sleep', untilUs: fromUs };
    // A chore that begins to fail loudly is the one that was failing quietly, so a later decoy replaces an earlier.
    const author = { source: 'the decoys', step: decoysBegun++ };
    const undo = yield* board.set(instancesOf(system, component), settings, author);
    yield { kind: 'sleep', untilUs: toUs };
    yield* undo();
  }
  const scripts = scenario.decoys.map(stageDecoy);
  if (injection && mechanism) scripts.push(inject(system, injection, mechanism, board, journal));
  return { recording: await runtime(stageOf(scenario), scripts, signal), journal };
}
