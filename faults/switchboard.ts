import { z } from 'zod';
import { InputError } from '../contract/errors.js';
import type { Script } from '../simulator/play.js';
import { type SettingsPatch, settingsSchema } from '../simulator/settings.js';
import type { Undo } from './mechanism.js';

/** Keeps each instance's settings as layers, so that taking one change away leaves the others in force. */
export class Switchboard {
  private readonly layers = new Map<string, SettingsPatch[]>();

  *set(instances: readonly string[], patch: SettingsPatch): Script<Undo> {
    const checked = settingsSchema.safeParse(patch);
    if (!checked.success)
      throw new InputError(`A mechanism set ${JSON.stringify(patch)}:\n${z.prettifyError(checked.error)}`);
    const layer = { ...patch };
    yield* this.update(instances, (layers) => [...layers, layer]);
    return () => this.update(instances, (layers) => layers.filter((other) => other !== layer));
  }

  private *update(instances: readonly string[], change: (layers: SettingsPatch[]) => SettingsPatch[]): Script {
    for (const instance of instances) {
      const layers = change(this.layers.get(instance) ?? []);
      this.layers.set(instance, layers);
      yield { kind: 'configure', instance, settings: settingsSchema.parse(Object.assign({}, ...layers)) };
    }
  }
}
