import type { z } from 'zod';
import type { EventParams, Stack } from '../../../contract/stack.js';
import { keyedInteger, keyedPick } from '../world/keyed.js';
import { escapedParts, type Part, partsOf, type Value } from './templates.js';

/** What has been settled on the way to one form of a wording. */
export interface Choice {
  /** The parameters for which the form is used. */
  needs: EventParams;
  /** Those of them that its words show. */
  tells: EventParams;
  /** For a parameter from 0 to 1: the entry of a list that it must pick. */
  picks: Record<string, { place: number; of: number }>;
}

/** What phrases are filled in from. */
export interface Phrasebook {
  phrases: Stack['phrases'];
  /** The key of the speaker's own choices. */
  key: number;
  params: Record<string, z.ZodType>;
  /** The values that a parameter or a circumstance can have. */
  valuesOf(name: string): Value[];
}

/** A template's parts, with each {line} given its number. */
export const numbered = (template: string, key: number): Part[] =>
  partsOf(template).map((part, place) =>
    typeof part !== 'string' && part.name === 'line' ? `${keyedInteger(key, `${place} ${template}`, 18, 340)}` : part,
  );

function optionsOf(name: string, choice: Choice, book: Phrasebook): [template: string, Choice][] {
  const phrase = book.phrases[name] ?? '';
  const [param = ''] = name.split('.');
  if (typeof phrase === 'string') return [[phrase, choice]];
  if (Array.isArray(phrase)) {
    if (!Object.hasOwn(book.params, param)) return [[keyedPick(book.key, param, phrase), choice]];
    const picked = choice.picks[param];
    if (picked) return [[phrase[picked.place % phrase.length] ?? '', choice]];
    const of = phrase.length;
    return phrase.map((text, place) => [text, { ...choice, picks: { ...choice.picks, [param]: { place, of } } }]);
  }
  const settled = choice.needs[param];
  return (settled === undefined ? book.valuesOf(param) : [settled]).flatMap((value): [string, Choice][] => {
    const [own, needs] = [phrase[`${value}`], { ...choice.needs, [param]: value }];
    if (own !== undefined) return [[own, { ...choice, needs, tells: { ...choice.tells, [param]: value } }]];
    return phrase['*'] === undefined ? [] : [[phrase['*'], { ...choice, needs }]];
  });
}

/** Every way that the phrases in some parts can be filled in. */
export function expansionsOf(parts: Part[], choice: Choice, book: Phrasebook): { parts: Part[]; choice: Choice }[] {
  const at = parts.findIndex((part) => typeof part !== 'string' && Object.hasOwn(book.phrases, part.name));
  const slot = parts[at];
  if (typeof slot !== 'object') return [{ parts, choice }];
  return optionsOf(slot.name, choice, book).flatMap(([template, next]) => {
    const inner = numbered(template, book.key);
    return expansionsOf(parts.toSpliced(at, 1, ...(slot.escaped ? escapedParts(inner) : inner)), next, book);
  });
}
