import { InputError, unknownName } from './errors.js';
import { refuseAltered } from './integrity.js';
import { GENERATED_SYSTEM, isOpen, type Label } from './label.js';
import type { OptionsOf } from './options/declaration.js';
import type { HOLD_OUT } from './options/training.js';
import { HiddenTestbed, PublicTestbed } from './testbed.js';

export type HoldOutOptions = OptionsOf<typeof HOLD_OUT>;

/** The names that can be held out. */
export interface KnownNames {
  faults: string[];
  systems: string[];
}

/** What training must never see. */
export class HoldOut {
  readonly faults: ReadonlySet<string>;
  readonly systems: ReadonlySet<string>;
  readonly families: ReadonlySet<string>;

  /** A misspelt name would hold nothing out, so it is refused. */
  constructor(options: HoldOutOptions, known: KnownNames) {
    this.faults = allKnown('fault', options.holdOutFaults, known.faults);
    this.systems = allKnown('system', options.holdOutSystems, [...known.systems, GENERATED_SYSTEM]);
    this.families = new Set(options.holdOutReleases?.flatMap(secretFamiliesOf));
  }

  covers({ fault, system, family }: Label): boolean {
    return (fault !== null && this.faults.has(fault)) || this.systems.has(system) || this.families.has(family);
  }
}

function allKnown(what: string, names: string[] = [], known: string[]): Set<string> {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new InputError(`--hold-out-${what}: ${unknownName(what, unknown, new Set(known))}`);
  return new Set(names);
}

function secretFamiliesOf(path: string): string[] {
  const release = new PublicTestbed(path);
  const hidden = new HiddenTestbed(release);
  if (!hidden.present) {
    throw new InputError(
      `--hold-out-release: ${path} has no hidden/labels.jsonl, so its secret families are not known. Give the whole release, or hold out its systems.`,
    );
  }
  refuseAltered(release, { hidden: true });
  return hidden.labels().flatMap(({ partition, family }) => (isOpen(partition) ? [] : family));
}
