import { delayMs } from '../../contract/dormancy.js';
import { inTurn, type LiveAction } from '../../contract/live/actions.js';
import { instancesOf } from '../../contract/system.js';
import { inject, outOfStep, prepare } from '../../faults/inject.js';
import type { Injection, InjectionEntry } from '../../faults/injection.js';
import type { Mechanism } from '../../faults/mechanism.js';
import { react } from '../../faults/reaction.js';
import { Switchboard } from '../../faults/switchboard.js';
import type { Runtime, Script } from '../../simulator/play.js';
import type { Recording } from '../../simulator/recording.js';
import { calendar } from '../capture/calendar.js';
import { Operator } from '../live/operator.js';
import { remedyActions } from '../live/remedy-actions.js';
import { type ChangeEvent, type Decoy, type Scenario, stageOf } from './scenario.js';

export interface Performance {
  recording: Recording;
  journal: InjectionEntry[];
}

export interface Direction {
  signal?: AbortSignal | undefined;
  /** By fault: the mechanisms of the scenario's standing conditions, rules and bystanders. */
  standing?: ReadonlyMap<string, Mechanism>;
  /** On a platform: what is done in place of the remedy. */
  actions?: LiveAction[];
}

/** Runs a scenario, with its remedy if it has one. Without a mechanism it runs the control: all the same, but for the fault. */
export async function perform(
  scenario: Scenario,
  mechanism: Mechanism | null,
  runtime: Runtime,
  { signal, standing, actions }: Direction = {},
): Promise<Performance> {
  const { scripts, board, journal } = scriptsOf(scenario, mechanism, standing);
  const { injection } = scenario;
  if (mechanism && injection?.remedy) {
    const { steps } = inTurn(actions ?? remedyActions(scenario), 0);
    scripts.push(new Operator(scenario, board, journal).play(steps, injection.removalUs));
  }
  return { recording: await runtime(stageOf(scenario), scripts, signal), journal };
}

/** All that happens in a scenario if nobody acts. */
export function scriptsOf(scenario: Scenario, mechanism: Mechanism | null, standing: Direction['standing']) {
  const { system, injection } = scenario;
  const board = new Switchboard(system, scenario.additions);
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
  function* makeChange({ timeUs, id, component, kind, diff, sideEffect }: ChangeEvent): Script {
    if (!id || !sideEffect) return;
    yield { kind: 'sleep', untilUs: timeUs };
    yield { kind: 'act', action: { do: 'change', id, component, kind } };
    const delayUs = 1000 * delayMs({ time: calendar(scenario.timeline.epochMs)(timeUs), diff });
    // As with any change, its harmless values come before those of a fault that it carries.
    if (delayUs > 0) yield { kind: 'sleep', untilUs: timeUs + delayUs - 1 };
    yield* board.set([component], sideEffect, { source: id, step: 0 }, { change: id, processesOf: null });
  }
  const scripts = [
    ...(scenario.standing ?? []).map((each) => prepare(system, each, standing?.get(each.fault), board)),
    ...scenario.changes.map(makeChange),
    ...scenario.decoys.map(stageDecoy),
  ];
  const strike = (fault: Injection, own: Mechanism | null | undefined) =>
    own ? outOfStep(fault).map((part) => inject(system, part, own, board, journal)) : [];
  for (const rule of scenario.depth?.rules ?? []) {
    const own = standing?.get(rule.fault);
    if (own) scripts.push(react(scenario, rule, own, board, journal));
  }
  for (const bystander of scenario.depth?.bystanders ?? [])
    scripts.push(...strike(bystander, standing?.get(bystander.fault)));
  if (injection) scripts.push(...strike(injection, mechanism));
  return { scripts, board, journal };
}
