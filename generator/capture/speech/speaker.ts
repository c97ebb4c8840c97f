import { type Additions, eventSchemasOf } from '../../../simulator/added/additions.js';
import { paramsOf } from '../../../simulator/events.js';
import type { Cast, Persona } from '../world/cast.js';
import { type Form, formsOf, type Topic } from './forms.js';

/** All that one persona can say. Each event's forms are worked out when they are first needed. */
export class Speaker {
  private readonly known = new Map<string, Form[]>();
  private readonly vias: string[];

  constructor(
    readonly persona: Persona,
    cast: Cast,
    /** A catalog's own events, which keep their words and take the speaker's format. */
    private readonly additions: Additions | undefined,
  ) {
    this.vias = [...new Set(cast.calleesOf(persona.component).map((callee) => cast.via(persona.component, callee)))];
  }

  get events(): string[] {
    return Object.keys({ ...this.persona.stack.events, ...this.additions?.events });
  }

  forms(event: string): Form[] {
    const forms = this.known.get(event) ?? formsOf(this.topicOf(event), this.persona, this.vias);
    this.known.set(event, forms);
    return forms;
  }

  private topicOf(event: string): Topic {
    const { events, phrases } = this.persona.stack;
    const added = this.additions?.events[event];
    if (!added) return { event, params: paramsOf(event) ?? {}, wordings: events[event] ?? [], phrases };
    const wording = { when: {}, level: added.level, text: added.text, fields: {}, bare: false };
    const others = Object.entries(phrases).filter(([name]) => !Object.hasOwn(added.params, name));
    const params = paramsOf(event, eventSchemasOf(this.additions)) ?? {};
    return { event, params, wordings: [wording], phrases: Object.fromEntries(others) };
  }
}

const speakers = new WeakMap<Persona, Speaker>();

export function speakerOf(persona: Persona, cast: Cast, additions: Additions | undefined): Speaker {
  const speaker = speakers.get(persona) ?? new Speaker(persona, cast, additions);
  speakers.set(persona, speaker);
  return speaker;
}
