import type { Label } from '../../../contract/label.js';
import type { Task } from '../../../contract/task.js';
import type { Text } from './texts.js';

export interface Leak {
  kind: 'label' | 'fault' | 'injector' | 'onset' | 'seed';
  detail: string;
}

const INJECTOR = /\b(?:inject(?:ed|ing|ion|or)?|chaos|faultbed|toxiproxy|ground[ _-]truth|root[_-]cause|decoy)\b/i;

/** A short seed such as "7" is found anywhere by chance, so it counts only where it is called a seed. */
const DISTINCTIVE_SEED_LENGTH = 16;

const escaped = (text: string) =>
  text.replace(/[^\w\s]/g, (character) => (character < '\x7f' ? `\\${character}` : character));

export function holdsSeed(content: string, seeds: readonly string[]): boolean {
  return seeds.some((seed) =>
    seed.length >= DISTINCTIVE_SEED_LENGTH
      ? content.includes(seed)
      : new RegExp(String.raw`\bseed\W{1,4}${escaped(seed)}(?![\w-])`, 'i').test(content),
  );
}

function anyOf(ids: readonly string[]): RegExp | undefined {
  const spellings = ids.map((id) => escaped(id).replaceAll('\\-', '[-_]'));
  return ids.length > 0 ? new RegExp(`(?<![a-z0-9])(?:${spellings.join('|')})(?![a-z0-9])`, 'i') : undefined;
}

export interface Concealed {
  label: Label;
  onset: string | null;
  /** Names from the catalog that an agent is never shown. */
  mechanisms: readonly string[];
}

/** Where a case's evidence says what only its hidden record should. */
export function leaksIn(task: Task, evidence: readonly Text[], { label, onset, mechanisms }: Concealed): Leak[] {
  const texts = [{ file: 'task.json', field: 'case_id', value: task.case_id }, ...evidence];
  const ids = [...task.faults.map(({ id }) => id), ...mechanisms];
  // An id of one word, such as "partition", is also a word that services use. It tells only in its own fault's cases.
  const telling = ids.filter((id) => /[-_]/.test(id) || id === label.fault);
  const searches: [Leak['kind'], RegExp | undefined][] = [
    ['label', anyOf(label.fault ? [label.cause_id] : [])],
    ['fault', anyOf(telling)],
    ['injector', INJECTOR],
    ['onset', anyOf(onset ? [onset] : [])],
  ];
  const leaks = searches.flatMap(([kind, pattern]): Leak[] => {
    const text = pattern && texts.find(({ value }) => pattern.test(value));
    return text ? [{ kind, detail: `${text.file} has "${pattern.exec(text.value)?.[0]}" in "${text.field}"` }] : [];
  });
  const { allowed_causes, faults, ...said } = task;
  const saidText = JSON.stringify(said);
  if (label.fault && saidText.includes(label.cause_id))
    leaks.push({ kind: 'label', detail: 'task.json names the cause' });
  if (onset && [task.reported_at, task.window.start].some((time) => Date.parse(time) === Date.parse(onset))) {
    leaks.push({ kind: 'onset', detail: 'a time in task.json is the onset' });
  } else if (onset && saidText.includes(onset)) leaks.push({ kind: 'onset', detail: 'task.json names the onset' });
  return leaks;
}
