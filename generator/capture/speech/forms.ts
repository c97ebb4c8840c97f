import { z } from 'zod';
import type { EventParams, Format, Wording } from '../../../contract/stack.js';
import type { Persona } from '../world/cast.js';
import { type Choice, expansionsOf, numbered, type Phrasebook } from './phrases.js';
import { escapedParts, joined, type Part, partsOf, replaced, type Value } from './templates.js';

const NUMBERS = ['port', 'peer_port', 'http_status', 'grpc_status', 'id', 'pid', 'small', 'bytes', 'local_port'];

/** One way that an event can read from one speaker, with every phrase filled in. */
export interface Form extends Choice {
  event: string;
  params: Phrasebook['params'];
  level: Wording['level'];
  parts: Part[];
  /** The error that it reports, alone. */
  error: Part[] | null;
}

/** An event, and what a stack has to say of it. */
export interface Topic {
  event: string;
  params: Phrasebook['params'];
  wordings: Wording[];
  phrases: Phrasebook['phrases'];
}

function fieldParts(key: string, template: string, format: Format, book: Phrasebook): Part[] {
  const own = numbered(template, book.key);
  const [first] = own;
  const name = own.length === 1 && typeof first === 'object' ? first.name : '';
  const isNumber = NUMBERS.includes(name) || book.params[name]?.type === 'number';
  const hasSpaces = template.includes(' ') || name === 'sql' || Object.hasOwn(book.phrases, name);
  const quoted = !isNumber && (format.quote === 'always' || (format.quote === 'spaces' && hasSpaces));
  return replaced(partsOf(format.field), { key: [key], value: quoted ? ['"', ...escapedParts(own), '"'] : own });
}

/** A wording in its format. */
function lineOf(wording: Wording, format: Format, book: Phrasebook): Part[] {
  if (wording.bare) return numbered(wording.text, book.key);
  const inner = (template: string) => {
    const parts = numbered(template, book.key);
    return format.escape ? escapedParts(parts) : parts;
  };
  const section = (name: 'error' | 'frames') =>
    wording[name] === undefined ? [] : replaced(partsOf(format[name]), { [name]: inner(wording[name]) });
  return replaced(numbered(format.line, book.key), {
    level: [format.levels[wording.level] ?? wording.level],
    source: inner(wording.source ?? format.source),
    text: inner(wording.text),
    fields: Object.entries(wording.fields).flatMap(([key, template]) => fieldParts(key, template, format, book)),
    error: section('error'),
    frames: section('frames'),
  });
}

/** `vias` are the protocols of the speaker's calls. */
export function formsOf({ event, params, wordings, phrases }: Topic, persona: Persona, vias: string[]): Form[] {
  const circumstances: Record<string, Value[]> = { kind: [persona.kind], protocol: [persona.protocol], via: vias };
  const valuesOf = (name: string): Value[] => {
    const schema = params[name];
    if (schema instanceof z.ZodEnum) return schema.options;
    return schema instanceof z.ZodBoolean ? [true, false] : (circumstances[name] ?? []);
  };
  const book = { phrases, key: persona.key, params, valuesOf };
  const possible = (when: EventParams) =>
    Object.entries(when).every(([name, value]) => circumstances[name]?.includes(value) ?? true);
  return wordings
    .filter(({ when }) => possible(when))
    .flatMap((wording) => {
      const { when, level, error } = wording;
      const line = lineOf(wording, persona.format, book);
      return expansionsOf(line, { needs: when, tells: when, picks: {} }, book).map(({ parts, choice }) => ({
        ...choice,
        event,
        params,
        level,
        parts: joined(parts),
        error: error ? (expansionsOf(numbered(error, book.key), choice, book)[0]?.parts ?? null) : null,
      }));
    });
}

/** `given` holds an event's parameters and its circumstances. */
export function applies({ needs, picks }: Form, given: EventParams): boolean {
  for (const name in needs) if (needs[name] !== given[name]) return false;
  for (const [name, { place, of }] of Object.entries(picks))
    if (Math.floor(Number(given[name]) * of) !== place) return false;
  return true;
}
