import { z } from 'zod';
import { InputError, unknownName } from '../contract/errors.js';
import { instancesOf, type System } from '../contract/system.js';
import { type Additions, settingSchemasOf } from '../simulator/added/additions.js';
import { type Author, type Layer, settingsUnder } from '../simulator/layers.js';
import type { HeldLayer } from '../simulator/platform/actions.js';
import type { Script } from '../simulator/play.js';
import { type SettingsPatch, settingsSchema } from '../simulator/settings.js';
import type { Undo } from './mechanism.js';

/** What holds a layer on a platform. */
export type Carrier = Pick<HeldLayer, 'change' | 'processesOf' | 'tag' | 'suspends'>;

const NOTHING: Carrier = { change: null, processesOf: null };

/** Keeps settings as layers, so that taking one change away leaves the others in force. A platform keeps its own. */
export class Switchboard {
  private readonly layers = new Map<string, Layer[]>();
  private laid = 0;

  private readonly schema: z.ZodObject;

  constructor(
    private readonly system?: System,
    additions?: Additions,
  ) {
    this.schema = additions ? settingsSchema.extend(settingSchemasOf(additions)) : settingsSchema;
  }

  *set(
    instances: readonly string[],
    patch: SettingsPatch,
    author: Author = { source: '', step: 0 },
    carrier = NOTHING,
  ): Script<Undo> {
    const known = Object.keys(this.schema.shape);
    const unknown = Object.keys(patch ?? {}).find((name) => !known.includes(name));
    if (unknown) throw new InputError(`A mechanism set an ${unknownName('setting', unknown, known)}`);
    const checked = this.schema.safeParse(patch);
    if (!checked.success)
      throw new InputError(`A mechanism set ${JSON.stringify(patch)}:\n${z.prettifyError(checked.error)}`);
    const layer = { ...author, patch: { ...patch } };
    if (this.system?.platform) {
      const id = this.laid++;
      yield {
        kind: 'act',
        action: { do: 'lay', layer: { ...layer, ...carrier, id, at: widen(this.system, instances) } },
      };
      return () => lift(id);
    }
    yield* this.update(instances, (layers) => [...layers, layer]);
    return () => this.update(instances, (layers) => layers.filter((other) => other !== layer));
  }

  private *update(instances: readonly string[], change: (layers: Layer[]) => Layer[]): Script {
    for (const instance of new Set(instances)) {
      const layers = change(this.layers.get(instance) ?? []);
      this.layers.set(instance, layers);
      yield { kind: 'configure', instance, settings: settingsUnder(layers) };
    }
  }
}

function* lift(id: number): Script {
  yield { kind: 'act', action: { do: 'lift', id } };
}

/** What is set on all of a component's replicas is set on the component, and so on the pods that it gains later. */
function widen(system: System, names: readonly string[]): string[] {
  const whole = Object.keys(system.components).filter((component) =>
    instancesOf(system, component).every((instance) => names.includes(instance)),
  );
  return [...names, ...whole];
}
