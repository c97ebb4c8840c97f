import { InputError } from '../../contract/errors.js';
import { type Additions, eventSchemasOf } from '../../simulator/added/additions.js';
import { ClassicStack, classicStack } from './classic-stack.js';

type Voice = Pick<ClassicStack, 'render' | 'recognise'>;

const made = new WeakMap<Additions, Voice>();

/** The bundled wording, and that of a catalog's own events. They are kept apart, so that no bundled phrase rewords those. */
export function stackWith(additions: Additions | undefined): Voice {
  if (!additions) return classicStack();
  const voice = made.get(additions) ?? joinedVoice(additions);
  made.set(additions, voice);
  return voice;
}

function joinedVoice(additions: Additions): Voice {
  const wordings = Object.entries(additions.events).map(([event, { level, text }]) => [
    event,
    [{ when: {}, level, text }],
  ]);
  const bundled = classicStack();
  const own = new ClassicStack(
    { id: 'added', events: Object.fromEntries(wordings), phrases: {} },
    eventSchemasOf(additions),
  );
  const voice: Voice = {
    render: (record) => bundled.render(record) ?? own.render(record),
    recognise: (words) => bundled.recognise(words) ?? own.recognise(words),
  };
  for (const [event, { params, text }] of Object.entries(additions.events)) {
    const words = own.render({
      event,
      params: Object.fromEntries(Object.keys(params).map((name) => [name, 1])),
      peer: null,
    });
    const told = words && voice.recognise(words)?.event;
    if (told !== event)
      throw new InputError(`The line of ${event}, "${text}", cannot be told from that of ${told}. Reword it.`);
  }
  return voice;
}
