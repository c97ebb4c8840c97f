import type { EventParams, Format } from '../../../contract/stack.js';
import type { LogLine } from '../../../contract/telemetry.js';
import { topologyOf } from '../../../contract/topology.js';
import type { EventRecord } from '../../../simulator/recording.js';
import type { Persona } from '../world/cast.js';
import { momentOf, valueNamed } from '../world/variables.js';
import type { World } from '../world/world.js';
import { choresOf } from './chores.js';
import { UNITS } from './filters.js';
import type { Form } from './forms.js';
import { speakerOf } from './speaker.js';
import { captures, joined, partsOf, replaced, type Slot, written } from './templates.js';

export type Happening = Pick<EventRecord, 'event' | 'params' | 'peer'>;

interface Reader {
  form: Form;
  /** Its longest text, and the length of all. */
  landmark: string;
  weight: number;
}

const NAMING_A_PEER = ['peer', 'peer_host', 'peer_ip'];
const squeezed = (text: string) => text.toLowerCase().replace(/[_-]/g, '');

/** A line has one of its format's two endings for a trace. Spelt out, neither is taken for the value before it. */
function readersFor(form: Form, { trace, untraced }: Format): Reader[] {
  return [trace, untraced].map((ending) => {
    const parts = joined(replaced(form.parts, { trace: partsOf(ending) }));
    const texts = parts.filter((part) => typeof part === 'string');
    const landmark = texts.reduce((a, b) => (b.length > a.length ? b : a), '');
    return { form: { ...form, parts }, landmark, weight: texts.join('').length };
  });
}

/** Tells events from their lines, by the words alone. */
export class LineReader {
  /** By persona, then level. The forms with the most text of their own come first. */
  private readonly readers = new Map<Persona, Map<string, Reader[]>>();
  private readonly peers = new Map<string, string | null>();

  constructor(private readonly world: World) {}

  /** Where several things read alike, a line counts as each of them. */
  read({ component, level, message, attributes }: LogLine): Happening[] {
    const found = new Map<string, Happening>();
    let least = 0;
    const persona = this.world.cast.of(component, `${attributes?.source ?? ''}`);
    for (const { form, landmark, weight } of this.readersOf(persona, level)) {
      if (weight < least) break;
      const slots = message.includes(landmark) && captures(form.parts, message);
      if (!slots) continue;
      least = weight;
      const happening = this.happeningOf(form, slots, component, message);
      found.set(JSON.stringify(happening), happening);
    }
    return [...found.values()];
  }

  private readersOf(persona: Persona, level: string): Reader[] {
    let byLevel = this.readers.get(persona);
    if (!byLevel) {
      const speaker = speakerOf(persona, this.world.cast, this.world.scenario.additions);
      const all = speaker.events
        .flatMap((event) => speaker.forms(event))
        .flatMap((form) => readersFor(form, persona.format));
      byLevel = new Map();
      for (const reader of all.sort((a, b) => b.weight - a.weight)) {
        const { level: own } = reader.form;
        byLevel.get(own)?.push(reader) ?? byLevel.set(own, [reader]);
      }
      this.readers.set(persona, byLevel);
    }
    return byLevel.get(level) ?? [];
  }

  private happeningOf(form: Form, slots: [Slot, string][], component: string, message: string): Happening {
    const params: EventParams = {};
    let peer: string | null = null;
    for (const [name, value] of Object.entries(form.tells)) if (Object.hasOwn(form.params, name)) params[name] = value;
    for (const [slot, text] of slots) {
      const { name, filter } = slot;
      if (NAMING_A_PEER.includes(name)) peer ??= this.peerNamed(component, slot, text);
      else if (form.params[name]?.type === 'number')
        params[name] = Number((Number(text) / ((filter && UNITS[filter]) ?? 1)).toPrecision(12));
      else if (Object.hasOwn(form.params, name) && !filter) params[name] = text;
    }
    return {
      event: form.event === 'call.failed' && this.isChore(component, message) ? 'chore.failed' : form.event,
      params,
      peer,
    };
  }

  private isChore(component: string, message: string): boolean {
    const text = squeezed(message);
    return choresOf(this.world, component).some((operation) => text.includes(squeezed(operation)));
  }

  private peerNamed(component: string, slot: Slot, text: string): string | null {
    const question = `${component} ${slot.name} ${slot.filter} ${text}`;
    if (!this.peers.has(question)) {
      const moment = momentOf(this.world, component, '');
      const fits = ({ name }: { name: string }) =>
        written(slot, valueNamed(slot.name, { ...moment, peer: name })) === text;
      this.peers.set(question, topologyOf(this.world.scenario.system).components.find(fits)?.name ?? null);
    }
    return this.peers.get(question) ?? null;
  }
}
