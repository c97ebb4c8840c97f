import { settingIn } from '../../contract/live/settable.js';
import type { System } from '../../contract/system.js';
import type { ChangeKind } from '../../contract/telemetry.js';
import type { InjectionEntry } from '../../faults/injection.js';
import type { SettingsPatch } from '../../simulator/settings.js';
import type { Dice } from '../dice.js';
import { type ChangeEvent, faultsIn, type Scenario } from './scenario.js';
import { KEYS, switched } from './setting-keys.js';

/** Writes the diffs of one history, so that each key's values follow on from one another. */
export class DiffWriter {
  /** By component and key. */
  private readonly values = new Map<string, string>();

  constructor(
    private readonly system: System,
    private readonly dice: Dice,
  ) {}

  /** Call it for the changes in order of time. Gives the diff, and the settings that its harmless values come to. */
  write(component: string, kind: ChangeKind, touched: string[]): { diff: string[]; settings: SettingsPatch } {
    const settings: SettingsPatch = {};
    const diff = touched.map((name) => {
      if (kind === 'deploy' || kind === 'migration')
        return `${this.dice.integer(0x100_0000, 0xfff_ffff).toString(16)} ${name}`;
      if (settingIn(name)) return name;
      const place = { system: this.system, component };
      const key = Object.hasOwn(KEYS, name) ? KEYS[name] : undefined;
      const { usual, harmless } = key ?? (kind === 'flag' ? switched('off', 'on') : switched('default', 'custom'));
      const was = this.values.get(`${component} ${name}`);
      const [drawn, own] = harmless(place, this.dice);
      const value = `${was === `${drawn}` ? usual(place) : drawn}`;
      Object.assign(settings, own);
      this.values.set(`${component} ${name}`, value);
      return `${name}: ${was ?? usual(place)} -> ${value}`;
    });
    return { diff, settings };
  }
}

/** A scenario has each change with harmless values. One that carries a fault has the fault's values instead. */
export function changesAsMade(scenario: Scenario, whole: readonly InjectionEntry[]): ChangeEvent[] {
  const { changes, system } = scenario;
  return changes.map((change) => {
    const injection = faultsIn(scenario).find((fault) => fault.change && fault.change === change.id);
    if (!injection) return change;
    const journal = whole.filter(({ by }) => by === injection.by);
    const asMade = (entry: string) => {
      const setting = settingIn(entry);
      const harmful = setting && Object.hasOwn(KEYS, setting.key) && KEYS[setting.key]?.harmful;
      if (!setting || !harmful) return entry;
      const place = { system, component: change.component };
      const value = journal.flatMap(({ settings }) => harmful(settings, injection, place) ?? []).at(-1);
      return value === undefined ? entry : `${setting.key}: ${setting.from} -> ${value}`;
    };
    return { ...change, diff: change.diff?.map(asMade) };
  });
}
