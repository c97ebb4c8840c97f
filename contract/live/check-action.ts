import { InputError, unknownName } from '../errors.js';
import { type Change, type Topology, USERS } from '../telemetry.js';
import { ACTION_NAMES, ACTIONS, type ActionName, actionSchema, type LiveAction } from './actions.js';
import { SETTABLE, settingsIn } from './settable.js';

/** All that an action is checked against. The agent has it too, so a refusal tells nothing of the cause. */
export interface Known {
  topology: Topology;
  changes: readonly Pick<Change, 'id' | 'component' | 'kind' | 'diff'>[];
}

export function kindsIn({ components, nodes = [], zones = [] }: Topology): Map<string, string> {
  return new Map<string, string>([
    ...components.filter(({ name }) => name !== USERS).map(({ name, kind }) => [name, kind] as const),
    ...nodes.map(({ name }) => [name, 'node'] as const),
    ...zones.map((name) => [name, 'zone'] as const),
  ]);
}

const fold = (text: string) => text.trim().toLowerCase().replace(/[_ ]/g, '-');

/** The known name that is meant, forgiving letter case and outer spaces, and "_" or " " for "-". */
function named<Name extends string>(what: string, given: string | undefined, known: Name[]): Name {
  const found = known.find((name) => name === given) ?? known.find((name) => fold(name) === fold(given ?? ''));
  if (found !== undefined) return found;
  throw new InputError(given === undefined ? `it needs a ${what}.` : unknownName(what, given, known));
}

export const changeNamed = (id: string | undefined, { changes }: Known) =>
  named(
    "change's id",
    id,
    changes.flatMap((change) => change.id ?? []),
  );

export function entityNamed(name: string | undefined, on: readonly string[], { topology }: Known): string {
  const kinds = kindsIn(topology);
  const kind = kinds.get(name ?? '');
  if (kind && !on.includes(kind)) throw new InputError(`it acts on a ${on.join(' or ')}, and ${name} is a ${kind}.`);
  return named(
    'target',
    name,
    [...kinds].flatMap(([entity, its]) => (on.includes(its) ? entity : [])),
  );
}

function numberIn(given: LiveAction['value'], [least, most]: readonly [number, number], whole: boolean): number {
  const value = `${given}`.trim() === '' ? Number.NaN : Number(given);
  if (value >= least && value <= most && (!whole || Number.isInteger(value))) return value;
  throw new InputError(
    `its value must be a ${whole ? 'whole ' : ''}number from ${least} to ${most} (found ${JSON.stringify(given) ?? 'none'}).`,
  );
}

function checkedSetting(target: string, given: LiveAction, { topology, changes }: Known) {
  const kind = kindsIn(topology).get(target) ?? '';
  const made = settingsIn(changes, target);
  const listed = Object.keys(SETTABLE).filter((key) => SETTABLE[key]?.on.includes(kind));
  const key = named('key', given.key, [...new Set([...made.map((each) => each.key), ...listed])]);
  const { range, values = [] } = listed.includes(key) ? (SETTABLE[key] ?? {}) : {};
  if (range) return { key, value: numberIn(given.value, range, true) };
  const seen = made.flatMap((each) => (each.key === key ? [each.from, each.to] : []));
  return { key, value: named('value', given.value?.toString(), [...new Set([...values, ...seen])]) };
}

function checked(given: LiveAction, known: Known): LiveAction {
  const { on, value: wanted } = ACTIONS[given.do];
  const takes = { target: given.do !== 'wait', key: given.do === 'set', value: given.do === 'set' || wanted };
  const stray = (['target', 'key', 'value'] as const).find((field) => !takes[field] && given[field] !== undefined);
  if (stray) throw new InputError(`it takes no ${stray}.`);
  if (given.do === 'roll-back') return { do: given.do, target: changeNamed(given.target, known) };
  const target = takes.target && entityNamed(given.target, on, known);
  return {
    do: given.do,
    ...(target && { target }),
    ...(target && takes.key && checkedSetting(target, given, known)),
    ...(wanted && { value: numberIn(given.value ?? wanted.usual, wanted.range, wanted.whole ?? false) }),
  };
}

/** An action as it will be taken. Throws an `InputError` that says what is wrong with it. */
export function checkAction(given: unknown, place: number, known: Known): LiveAction {
  let name: ActionName | undefined;
  try {
    if (typeof given !== 'object' || given === null) throw new InputError('it must be an object, with "do".');
    // Many models write null or "" for what they mean to leave out, and true for "true".
    const entries = Object.entries(given).filter(([, value]) => value !== null && value !== '');
    const fields = Object.fromEntries(
      entries.map(([field, value]) => [field, typeof value === 'boolean' ? `${value}` : value]),
    );
    name = named('"do"', typeof fields.do === 'string' ? fields.do : JSON.stringify(fields.do), ACTION_NAMES);
    const { data, error } = actionSchema.safeParse({ ...fields, do: name });
    if (data) return checked(data, known);
    const problems = error.issues.map(({ path, message }) => [...path, message].join(': '));
    throw new InputError(`${problems.join('; ')}. An action has: do, target, key, value.`);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`Action ${place + 1}${name ? ` (${name})` : ''}: ${error.message}`);
  }
}
