import { type ClassicStackFile, type ClassicWording, classicStackSchema } from '../../contract/classic-stack.js';
import { packagePath } from '../../contract/package.js';
import type { EventParams } from '../../contract/stack.js';
import type { LogLine } from '../../contract/telemetry.js';
import { YamlFile } from '../../contract/yaml-file.js';
import { EVENTS, paramsOf } from '../../simulator/events.js';
import type { EventRecord } from '../../simulator/recording.js';

type Words = Pick<LogLine, 'level' | 'message'>;
type Happening = Pick<EventRecord, 'event' | 'params'>;

/** One way that an event can read, with every phrase filled in. */
interface Form {
  /** Literal text at the even places, and the names of parameters between. */
  parts: string[];
  /** What the wording itself tells. */
  params: EventParams;
}

interface Reader extends Form, Pick<Happening, 'event'> {
  level: Words['level'];
  pattern: RegExp;
  numeric: boolean[];
}

const PLACEHOLDER = /\{(\w+)\}/;
const escaped = (text: string) => text.replace(/[^\w\s]/g, '\\$&');

/** Turns events into the log lines of a case with no platform, and reads those lines back. */
export class ClassicStack {
  private readonly split = new Map<string, string[]>();
  private readonly readers: Reader[];

  constructor(
    private readonly file: ClassicStackFile,
    events = EVENTS,
  ) {
    this.readers = Object.entries(file.events).flatMap(([event, wordings]) =>
      wordings.flatMap(({ when, level, text }) =>
        this.formsOf(text, when).map((form) => readerOf(event, level, form, events)),
      ),
    );
  }

  /** Null if the stack says nothing of this event. */
  render(record: Pick<EventRecord, 'event' | 'params' | 'peer'>): Words | null {
    for (const wording of this.file.events[record.event] ?? []) {
      if (applies(wording, record.params)) return { level: wording.level, message: this.fill(wording.text, record) };
    }
    return null;
  }

  /** The event that a line tells of, with only the parameters that its words give. */
  recognise({ level, message }: Words): Happening | null {
    for (const reader of this.readers) {
      const found = reader.level === level && reader.pattern.exec(message);
      if (!found) continue;
      const params = { ...reader.params };
      for (let i = 1; i < found.length; i++) {
        const name = reader.parts[2 * i - 1] as string;
        if (name !== 'peer') params[name] = reader.numeric[i - 1] ? Number(found[i]) : (found[i] as string);
      }
      return { event: reader.event, params };
    }
    return null;
  }

  private partsOf(text: string): string[] {
    const parts = this.split.get(text) ?? text.split(PLACEHOLDER);
    this.split.set(text, parts);
    return parts;
  }

  /** A value is put in as it is: braces in a user's name for an operation stay braces. */
  private fill(text: string, record: Pick<EventRecord, 'params' | 'peer'>): string {
    const parts = this.partsOf(text);
    let filled = parts[0] as string;
    for (let i = 1; i < parts.length; i += 2) {
      const name = parts[i] as string;
      const value = name === 'peer' ? record.peer : record.params[name];
      const phrases = this.file.phrases[name];
      const phrase = Array.isArray(phrases)
        ? phrases[Math.floor(Number(value) * phrases.length)]
        : phrases?.[`${value}`];
      filled += `${phrase === undefined ? value : this.fill(phrase, record)}${parts[i + 1]}`;
    }
    return filled;
  }

  private formsOf(text: string, params: EventParams): Form[] {
    const parts = text.split(PLACEHOLDER);
    const name = parts.find((part, i) => i % 2 === 1 && Object.hasOwn(this.file.phrases, part));
    if (name === undefined) return [{ parts, params }];
    const phrases = this.file.phrases[name] ?? [];
    return Object.entries(phrases).flatMap(([value, phrase]) =>
      this.formsOf(
        text.replaceAll(`{${name}}`, () => phrase),
        Array.isArray(phrases) ? params : { ...params, [name]: value },
      ),
    );
  }
}

function applies({ when }: ClassicWording, params: EventParams): boolean {
  for (const name in when) if (when[name] !== params[name]) return false;
  return true;
}

function readerOf(event: string, level: Words['level'], form: Form, events: typeof EVENTS): Reader {
  const isNumber = (name: string) => paramsOf(event, events)?.[name]?.type === 'number';
  const capture = (name: string) => (isNumber(name) ? '(-?[\\d.]+)' : name === 'peer' ? '(\\S+)' : '(.*)');
  const source = form.parts.map((part, i) => (i % 2 === 0 ? escaped(part) : capture(part))).join('');
  const numeric = form.parts.filter((_, i) => i % 2 === 1).map(isNumber);
  return { ...form, event, level, pattern: new RegExp(`^${source}$`, 's'), numeric };
}

let bundled: ClassicStack | undefined;

export function classicStack(): ClassicStack {
  bundled ??= new ClassicStack(
    new YamlFile(packagePath('catalogs', 'stacks', 'classic.yaml')).parse(classicStackSchema),
  );
  return bundled;
}
