import { unknownName } from '../contract/errors.js';
import { changeOf, type Fault } from '../contract/fault.js';
import { ACTIONS } from '../contract/live/actions.js';
import { SETTABLE } from '../contract/live/settable.js';
import { systemKind } from '../contract/system.js';
import type { KeyPath, YamlFile } from '../contract/yaml-file.js';
import { needsPlatform } from './eligibility.js';

type Problem = [at: KeyPath, message: string];

const PLACES = ['node', 'zone'];
/** No user's request passes through these. */
const OFF_THE_PATH = ['job', 'client', ...PLACES];
const PLATFORM_CHANGES = ['flag', 'migration', 'policy'];

/** Refuses a fault whose keys contradict each other, and names every such key. */
export function checkKeys(fault: Fault, faultIds: string[], file: YamlFile): void {
  const problems = [
    ...ofTargets(fault),
    ...ofCarrier(fault),
    ...ofDepth(fault),
    ...ofRemedy(fault, fault.remedy, ['remedy']),
    ...ofRemedy(fault, fault.reaction?.aftermath, ['reaction', 'aftermath']),
    ...ofSignature(fault, faultIds),
  ];
  const [first, ...others] = problems.map(([at, message]) => file.error(at, message));
  if (!first) return;
  for (const { message } of others) first.message += `\n${message}`;
  throw first;
}

function* ofTargets({ targets: { kinds, platform, victim } }: Fault): Generator<Problem> {
  if (victim && platform === false)
    yield [
      ['targets', 'platform'],
      'a fault with a victim needs a platform. Take out "platform: false", or the victim.',
    ];
  const aside = kinds.find((kind) => OFF_THE_PATH.includes(kind));
  if (aside && !victim)
    yield [['targets', 'kinds'], `no user's request passes through a ${aside}, so say whom it harms, as "victim".`];
  if (victim && victim.min_replicas > (victim.max_replicas ?? victim.min_replicas))
    yield [['targets', 'victim', 'max_replicas'], 'max_replicas is below min_replicas, so nothing can be the victim.'];
}

function* ofCarrier(fault: Fault): Generator<Problem> {
  const { change, touches, carrier, targets } = fault;
  const place = targets.kinds.find((kind) => PLACES.includes(kind));
  if (touches && !changeOf(fault))
    yield [
      ['touches'],
      'touches names what is in the diff of a change, and the fault has none. Add "change: flag" or another kind.',
    ];
  if (change && PLATFORM_CHANGES.includes(change) && !needsPlatform(fault))
    yield [['change'], `only a platform has ${change} changes. Add "platform: true" under targets.`];
  if (change && carrier)
    yield [['carrier'], 'a fault that came with a change outlasts its processes. Keep one of change and carrier.'];
  if (change && place) yield [['change'], `changes are made to components, and a ${place} is none.`];
  if (carrier && place) yield [['carrier'], `a ${place} has no process of its own to carry the fault.`];
}

function* ofDepth(fault: Fault): Generator<Problem> {
  const { dormant, reaction, targets, signature } = fault;
  const kind = changeOf(fault);
  if (dormant && !kind) yield [['dormant'], 'only a change can lie dormant, and the fault has none. Add "change".'];
  else if (dormant && dormant !== 'load' && kind !== 'config' && kind !== 'flag')
    yield [['dormant'], `only a config or flag change can wait for its ${dormant}, and this is a ${kind} change.`];
  if (reaction && !targets.kinds.some((each) => each === 'service' || each === 'gateway'))
    yield [['reaction'], `only a service or gateway has rules, and the target is a ${targets.kinds.join(' or ')}.`];
  if (reaction && signature.some(({ all }) => all.every((condition) => 'change' in condition)))
    yield [['reaction'], 'a reaction comes with no change, so each route of the signature needs another condition.'];
}

function* ofRemedy(fault: Fault, remedy: Fault['remedy'] = [], path: string[] = []): Generator<Problem> {
  const { targets } = fault;
  for (const [i, step] of remedy.entries()) {
    const at = [...path, i];
    if (step.do === 'roll-back' && !changeOf(fault))
      yield [at, 'the remedy rolls back a change, and the fault has none. Add "change", or use "undo".'];
    const [victim, any] = [targets.victim?.kinds, systemKind.options];
    const kinds: string[] | undefined = {
      target: targets.kinds,
      victim,
      victims: victim,
      residents: any,
      callers: any,
    }[step.at];
    const needed: readonly string[] = step.do === 'undo' ? [] : ACTIONS[step.do].on;
    const place = kinds?.find((kind) => PLACES.includes(kind));
    const fits = (kind: string) => needed.includes(step.do === 'drain' && kind === 'zone' ? 'node' : kind);
    if (!kinds) yield [at, `the step is at the ${step.at}, and targets names no victim.`];
    else if (place && (step.do === 'restart' || step.do === 'shed-load'))
      yield [at, `${step.do} acts on a component, and the target may be a ${place}. Add "at: victim".`];
    else if (needed.length > 0 && !kinds.some(fits))
      yield [at, `${step.do} acts on a ${needed.join(' or ')}, and here "${step.at}" is a ${kinds.join(' or ')}.`];
    if (['set', 'scale', 'limit-client'].includes(step.do) && step.value === undefined)
      yield [at, `${step.do} needs a value.`];
    if (step.do === 'set' && !Object.hasOwn(SETTABLE, step.key ?? ''))
      yield [at, unknownName('key', step.key ?? '', Object.keys(SETTABLE))];
  }
}

function* ofSignature(fault: Fault, faultIds: string[]): Generator<Problem> {
  for (const [i, id] of (fault.leads_to ?? []).entries())
    if (!faultIds.includes(id)) yield [['leads_to', i], unknownName('fault', id, faultIds)];
  // The first release took such a route, which only ever holds by chance.
  if (!needsPlatform(fault)) return;
  for (const [i, { all }] of fault.signature.entries()) {
    for (const [j, condition] of all.entries()) {
      if ('change' in condition && condition.change !== fault.change)
        yield [
          ['signature', i, 'all', j],
          `the signature needs a ${condition.change} change, and the fault comes with ${fault.change ? `a ${fault.change}` : 'none'}.`,
        ];
    }
  }
}
