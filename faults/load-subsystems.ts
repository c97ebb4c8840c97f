import { InputError } from '../contract/errors.js';
import type { Catalog, PinnedModule } from '../contract/generation.js';
import { ALL_METRICS } from '../contract/platform-metrics.js';
import { type Additions, columnName, fullName, joinSubsystems } from '../simulator/added/additions.js';
import { type CheckedSubsystem, subsystemSchema } from '../simulator/added/definition.js';
import { EVENTS } from '../simulator/events.js';
import { importPinned } from './import-pinned.js';

type Pins = Pick<Catalog, 'subsystems'>;

/** Only loading a module is asynchronous, and planning and simulating are not, so each thread keeps what it has loaded. */
const loaded = new Map<string, Additions>();

export const subsystemDigests = ({ subsystems = {} }: Pins) =>
  Object.entries(subsystems).map(([name, { sha256 }]) => [name, sha256]);

/** A thread that is handed a catalog calls this before it plans or simulates anything. */
export async function loadSubsystems({ subsystems }: Pins): Promise<void> {
  const key = subsystemDigests({ subsystems }).join();
  if (!subsystems || loaded.has(key)) return;
  const definitions: Additions['subsystems'] = {};
  for (const [name, module] of Object.entries(subsystems))
    definitions[name] = await loadSubsystem(name, module, joinSubsystems(definitions));
  loaded.set(key, joinSubsystems(definitions));
}

/** Undefined if the catalog has no subsystems of its own. */
export function additionsOf(catalog: Pins): Additions | undefined {
  const additions = loaded.get(subsystemDigests(catalog).join());
  if (catalog.subsystems && !additions) throw new Error("the catalog's subsystems have not been loaded in this thread");
  return additions;
}

async function loadSubsystem(name: string, module: PinnedModule, earlier: Additions): Promise<CheckedSubsystem> {
  const exported = await importPinned(module, 'subsystem');
  if (typeof exported !== 'object' || exported === null)
    throw new InputError(`${module.path}: the default export must be { on, settings, events, metrics, start }.`);
  const parsed = subsystemSchema.safeParse(exported);
  if (!parsed.success) {
    const lines = parsed.error.issues.map((issue) => {
      const { message } = (issue.code === 'invalid_key' && issue.issues[0]) || issue;
      return [module.path, issue.path.join('.'), message].filter(Boolean).join(': ');
    });
    throw new InputError(lines.join('\n'));
  }
  const columns = { ...ALL_METRICS, ...earlier.metrics };
  const [taken] = [
    ...Object.keys(parsed.data.events).flatMap((own) => {
      const event = fullName(name, own);
      return event in EVENTS ? `an event "${event}"` : [];
    }),
    ...Object.keys(parsed.data.metrics).flatMap((own) => {
      const column = columnName(name, own);
      return column in columns ? `a metric "${column}"` : [];
    }),
  ];
  if (taken) throw new InputError(`${module.path}: there is already ${taken}. Rename it, or the file.`);
  return parsed.data;
}

/** Refuses a catalog whose code would have to run inside containers. */
export function refuseInContainers({ subsystems }: Pins): void {
  if (!subsystems) return;
  throw new InputError(
    `Containers cannot load a catalog's subsystems (${Object.keys(subsystems).join(', ')}). Use the virtual runtime, or a catalog with no subsystems/.`,
  );
}
