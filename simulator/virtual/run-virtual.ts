import { instancesOf } from '../../contract/system.js';
import { endOfRunUs, type Script, type Stage } from '../play.js';
import type { Recording } from '../recording.js';
import { journeySamples } from '../telemetry/journeys.js';
import { users } from '../workload/users.js';
import { Clock } from './clock.js';
import { Core } from './core.js';
import { Machine, VirtualHost, type World } from './machine.js';

/** The virtual runtime: one process, a next-event clock, and the same recording for the same stage and scripts. */
export function runVirtual(stage: Stage, scripts: Script[]): Recording {
  const recording: Recording = { samples: [], logs: [], spans: [] };
  simulate(stage, scripts, recording);
  return { ...recording, samples: recording.samples.concat(journeySamples(stage, recording.spans)) };
}

/** Runs a stage, keeping its telemetry in `recording` if one is given. */
export function simulate(stage: Stage, scripts: Script[], recording: Recording | null): void {
  const clock = new Clock();
  const machines = new Map<string, Machine>();
  const world: World = { stage, clock, recording, network: (instance) => machines.get(instance)?.running ?? null };
  for (const component of Object.keys(stage.system.components)) {
    for (const name of instancesOf(stage.system, component)) machines.set(name, new Machine(world, component, name));
  }
  const usersHost = new VirtualHost(world, new Core(), 0, () => {});
  usersHost.spawn(users(usersHost, stage));

  const observed = [...machines.values()].filter(({ spec }) => spec.kind !== 'provider');
  const scrape = () => {
    for (const machine of observed) recording?.samples.push(machine.scrape());
    if (clock.nowUs + stage.scrapeEveryUs <= stage.durationUs) clock.at(clock.nowUs + stage.scrapeEveryUs, scrape);
  };
  if (recording) clock.at(stage.scrapeEveryUs, scrape);

  const direct = (script: Script): void => {
    const moment = { nowUs: clock.nowUs, samples: recording?.samples ?? [] };
    for (let step = script.next(moment); !step.done; step = script.next(moment)) {
      const cue = step.value;
      if (cue.kind === 'sleep') {
        clock.at(Math.max(clock.nowUs, cue.untilUs), () => direct(script));
        return;
      }
      const machine = machines.get(cue.instance);
      if (!machine) throw new Error(`there is no instance ${cue.instance} to configure`);
      machine.configure(cue.settings);
    }
  };
  for (const script of scripts) direct(script);
  clock.runUntil(endOfRunUs(stage));
}
