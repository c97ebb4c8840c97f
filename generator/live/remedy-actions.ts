import { layoutOf } from '../../contract/layout.js';
import { ACTIONS, type LiveAction } from '../../contract/live/actions.js';
import { kindsIn } from '../../contract/live/check-action.js';
import { settingsIn } from '../../contract/live/settable.js';
import type { RemedyStep } from '../../contract/remedy.js';
import { topologyOf } from '../../contract/topology.js';
import type { Injection } from '../../faults/injection.js';
import { rulesOf, type Scenario } from '../scenarios/scenario.js';

const CALMING_S = 60;

/** Where others rely on the rest of the fault's change, only its own key is set back. */
function takingBack({ changes }: Scenario, { component, change, key }: Injection): LiveAction {
  const own = settingsIn(changes, component).find((setting) => setting.change.id === change && setting.key === key);
  return own?.change.needed?.entries.length
    ? { do: 'set', target: component, key: own.key, value: own.from }
    : { do: 'roll-back', target: change };
}

function actionsOf(scenario: Scenario, injection: Injection, step: RemedyStep): LiveAction[] {
  const { do: name, key, value, share, for_s } = step;
  if (name === 'undo') return [];
  if (name === 'wait') return [{ do: name, value: Math.round(for_s) }];
  if (name === 'roll-back') return injection.change ? [takingBack(scenario, injection)] : [];
  const { component, victim = component, victims = [] } = injection;
  const kinds = kindsIn(topologyOf(scenario.system));
  const nodesOf = (zone: string) =>
    layoutOf(scenario.system).nodes.flatMap((node) => (node.zone === zone ? node.name : []));
  const here = (topologyOf(scenario.system).nodes ?? []).filter((node) => [node.name, node.zone].includes(component));
  const residents = [...new Set(here.flatMap((node) => node.components))];
  const callers = topologyOf(scenario.system).calls.flatMap(({ from, to }) => (to === component ? from : []));
  const targets = { target: [component], victim: [victim], victims, residents, callers }[step.at]
    .flatMap((entity) => (name === 'drain' && kinds.get(entity) === 'zone' ? nodesOf(entity) : entity))
    .filter((entity) => ACTIONS[name].on.includes(kinds.get(entity) ?? ''));
  const each = (more: Pick<LiveAction, 'key' | 'value'>) => targets.map((target) => ({ do: name, target, ...more }));
  if (name === 'shed-load')
    return [...each({ value: share }), { do: 'wait', value: Math.round(for_s) }, ...each({ value: 0 })];
  if (ACTIONS[name].value?.usual) return each({ value: Math.round(for_s) });
  return each({ ...(key && { key }), ...(value !== undefined && { value }) });
}

/**
 * A scenario's remedy, in the actions that any agent has. With no fault it is to do nothing. A reaction ends by itself,
 * some time after the link before it, and what it leaves behind is mended then.
 */
export function remedyActions(scenario: Scenario): LiveAction[] {
  const { injection } = scenario;
  if (!injection?.remedy) return [];
  const own = (fault: Injection) => (fault.remedy ?? []).flatMap((step) => actionsOf(scenario, fault, step));
  const rules = rulesOf(scenario);
  const mended = rules.slice(0, rules.findLastIndex(({ remedy }) => remedy) + 1);
  return [...own(injection), ...mended.flatMap((rule) => [{ do: 'wait' as const, value: CALMING_S }, ...own(rule)])];
}
