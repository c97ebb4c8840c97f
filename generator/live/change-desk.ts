import { PROBE_S } from '../../contract/live/clock.js';
import { SETTABLE, settingIn, settingsIn } from '../../contract/live/settable.js';
import type { ChangeKind } from '../../contract/telemetry.js';
import { type InjectionEntry, keyTag } from '../../faults/injection.js';
import type { Carrier, Switchboard } from '../../faults/switchboard.js';
import type { Script } from '../../simulator/play.js';
import type { SettingsPatch } from '../../simulator/settings.js';
import { changesAsMade } from '../scenarios/diffs.js';
import type { ChangeEvent, Scenario } from '../scenarios/scenario.js';
import { KEYS } from '../scenarios/setting-keys.js';
import { lasting } from './timed.js';

const RELEASE = /v(\d+)\.(\d+)\.0/;

/** What the keys of stores and jobs do, beyond ending a fault that names them: for good, and for some seconds. */
const EFFECTS: Record<string, { stays?: SettingsPatch; passes?: [number, SettingsPatch]; restarts?: true }> = {
  'db.indexes': { stays: { missingIndex: null }, passes: [20, { lockHoldMs: 4000 }] },
  'db.transaction_timeout': { stays: { longRead: null }, passes: [3, { shedShare: 1 }] },
  'cache.size': { restarts: true },
  'provider.plan': { passes: [3, { shedShare: 1 }] },
  'job.published_file': { stays: { previousFileServed: true } },
};

function reversed(entry: string): string {
  const setting = settingIn(entry);
  if (setting) return `${setting.key}: ${setting.to} -> ${setting.from}`;
  return entry.startsWith('Revert ') ? entry.slice('Revert '.length) : `Revert ${entry}`;
}

/** Makes an operator's changes. Each is a new one, which suspends what it takes back. */
export class ChangeDesk {
  readonly own: ChangeEvent[] = [];
  /** By the id of an operator's rollback of a deploy: the release that it replaced. */
  private readonly replaced = new Map<string, string>();

  constructor(
    private readonly scenario: Scenario,
    private readonly board: Switchboard,
    private readonly journal: readonly InjectionEntry[],
  ) {}

  /** Every change so far, as the agent is shown it. A fault's values are those that it had at the report. */
  get all(): ChangeEvent[] {
    const reported = this.journal.filter(({ time_us }) => time_us <= this.scenario.timeline.reportedUs);
    return [...changesAsMade(this.scenario, reported), ...this.own];
  }

  named(id: string): ChangeEvent {
    const change = this.all.find((each) => each.id === id);
    if (!change) throw new Error(`there is no change ${id}`);
    return change;
  }

  *rollBack(id: string, timeUs: number): Script {
    const change = this.named(id);
    const { component, kind, diff = [] } = change;
    const summary = `Rolled back ${id}${kind === 'deploy' ? this.releaseBefore(change) : ''}`;
    const made = yield* this.make({ timeUs, component, kind, summary, diff: diff.map(reversed) });
    this.replaced.set(made, RELEASE.exec(change.summary)?.[0] ?? '');
    const harm = this.harmOfLosing(change, change.needed?.entries ?? []);
    yield* this.lay(component, harm, { change: made, suspends: { names: [id] } });
  }

  /** Takes a change back on one replica, at once and for a probe's time. */
  *canary(id: string): Script {
    const change = this.named(id);
    const replica = `${change.component}-0`;
    const harm = this.harmOfLosing(change, change.needed?.entries ?? []);
    yield* lasting(PROBE_S, this.lay(replica, harm, { suspends: { names: [id], replica } }));
  }

  *set(component: string, key: string, value: string | number, timeUs: number): Script {
    const place = { system: this.scenario.system, component };
    const history = settingsIn(this.all, component).filter((each) => each.key === key);
    const earlier = history.filter(({ change }) => !this.own.includes(change));
    const rule = Object.hasOwn(KEYS, key) ? KEYS[key] : undefined;
    const usual = `${rule?.usual(place) ?? SETTABLE[key]?.values?.[0]}`;
    const kind: ChangeKind = history[0]?.change.kind ?? (key.startsWith('autoscaler.') ? 'scale' : 'config');
    const diff = [`${key}: ${history.at(-1)?.to ?? usual} -> ${value}`];
    const made = yield* this.make({ timeUs, component, kind, summary: `Set ${key}`, diff });

    const isNew = `${value}` !== (earlier.at(-1)?.to ?? usual);
    const undone = earlier.findLast(({ from }) => from === `${value}`)?.change;
    const superseded = history.flatMap(({ change }) => (change.summary === `Set ${key}` && change.id) || []);
    const suspends = { names: [...superseded, ...(isNew ? [keyTag(component, key)] : [])] };
    const harm = undone && isNew ? this.harmOfLosing(undone, [key]) : {};
    yield* this.lay(component, harm, { change: made, suspends });
    const { stays = {}, passes, restarts } = (isNew && Object.hasOwn(EFFECTS, key) && EFFECTS[key]) || {};
    yield* this.lay(component, (!undone && rule?.effect?.(value, place)) || stays, { change: made }, true);
    if (passes) yield* lasting(passes[0], this.lay(component, passes[1], {}));
    if (restarts) yield { kind: 'act', action: { do: 'restart', component } };
  }

  private *make(change: ChangeEvent): Script<string> {
    const id = `op-${this.own.length + 1}`;
    this.own.push({ ...change, id });
    yield { kind: 'act', action: { do: 'change', id, component: change.component, kind: change.kind } };
    return id;
  }

  private lay(at: string, patch: SettingsPatch, carrier: Partial<Carrier>, final = false) {
    const author = { source: `change ${this.own.length}${final ? ', its value' : ''}`, step: 0, final };
    return this.board.set([at], patch, author, { change: null, processesOf: null, ...carrier });
  }

  /** Without a fix or a format that they rely on, some inputs fail. Without a tuned value, they are slow. */
  private harmOfLosing({ needed }: ChangeEvent, entries: string[]): SettingsPatch {
    const lost = entries.filter((entry) => needed?.entries.includes(entry));
    if (!needed || lost.length === 0) return {};
    if (!lost.every((key) => Object.hasOwn(KEYS, key))) return { exceptions: { share: needed.share } };
    const waitMs = Math.max(...this.scenario.objectives.map(({ latency_ms }) => latency_ms));
    return { extraWork: { share: needed.share, waitMs } };
  }

  private releaseBefore({ id = '', summary }: ChangeEvent): string {
    const [, major, minor] = RELEASE.exec(summary) ?? [];
    const number = 100 * Number(major) + Number(minor) - 1;
    return ` to ${this.replaced.get(id) ?? `v${Math.floor(number / 100)}.${number % 100}.0`}`;
  }
}
