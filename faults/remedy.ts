import type { Fault } from '../contract/fault.js';
import { type RemedyStep, remedySchema } from '../contract/remedy.js';
import type { Action } from '../simulator/platform/actions.js';
import type { Script } from '../simulator/play.js';
import type { SettingsPatch } from '../simulator/settings.js';
import type { Undo } from './mechanism.js';
import type { Switchboard } from './switchboard.js';

export function remedyOf({ remedy, change, carrier }: Fault): RemedyStep[] {
  return remedy ?? remedySchema.parse([{ do: change ? 'roll-back' : carrier ? 'restart' : 'undo' }]);
}

/** What a remedy is applied to. */
export interface Patient {
  target: string[];
  victim: string[];
  victims: string[];
  change: string | undefined;
  undo: Undo;
}

function actionOf(step: RemedyStep, entity: string, change = ''): Action | undefined {
  if (step.do === 'roll-back') return { do: step.do, id: change };
  if (step.do === 'restart' || step.do === 'fail-over') return { do: step.do, component: entity };
  if (step.do === 'drain') return { do: step.do, node: entity };
  return step.do === 'move-traffic' ? { do: step.do, zone: entity } : undefined;
}

function patchOf(step: RemedyStep): SettingsPatch {
  if (step.do === 'shed-load') return { shedShare: step.share };
  return step.do === 'skip-backlog' ? { backlogSkipped: true } : { cacheWarmed: step.do === 'warm-cache' };
}

/** Takes the steps in turn, from `fromUs`. Only a step with `for_s` is waited for. */
export function* applyRemedy(steps: RemedyStep[], patient: Patient, board: Switchboard, fromUs: number): Script {
  let nowUs = fromUs;
  for (const step of steps) {
    const entities = patient[step.at];
    const actions = entities.flatMap((entity) => actionOf(step, entity, patient.change) ?? []);
    if (actions.length > 0) for (const action of actions) yield { kind: 'act', action };
    else if (step.do === 'undo') yield* patient.undo();
    else {
      const end = yield* board.set(entities, patchOf(step), { source: 'the remedy', step: 0 });
      nowUs += Math.round(1e6 * step.for_s);
      yield { kind: 'sleep', untilUs: nowUs };
      yield* end();
    }
  }
}
