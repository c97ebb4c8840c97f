import { PROBE_S } from '../../contract/live/clock.js';
import { SETTABLE, type settingIn, settingsIn } from '../../contract/live/settable.js';
import { keyTag } from '../../faults/hand.js';
import type { InjectionEntry } from '../../faults/injection.js';
import type { Carrier, Switchboard } from '../../faults/switchboard.js';
import type { Script } from '../../simulator/play.js';
import type { SettingsPatch } from '../../simulator/settings.js';
import { changesAsMade } from '../scenarios/diffs.js';
import { type ChangeEvent, faultsIn, type Scenario } from '../scenarios/scenario.js';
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

type Setting = NonNullable<ReturnType<typeof settingIn>>;

const reversed = (commit: string) =>
  commit.startsWith('Revert ') ? commit.slice('Revert '.length) : `Revert ${commit}`;

/** For a summary: the release of a deploy, or the one before it. */
function releaseOf({ summary }: ChangeEvent, itself: boolean): string {
  const [, major, minor] = RELEASE.exec(summary) ?? [];
  const number = 100 * Number(major) + Number(minor) - Number(!itself);
  return major ? ` to v${Math.floor(number / 100)}.${number % 100}.0` : '';
}

/** Whether a value takes a setting back: to what it was or, for a number, more than half of the way. */
function takesBack({ from, to }: Setting, value: string): boolean {
  return value === from || (Number(value) - Number(to)) / (Number(from) - Number(to)) > 0.5;
}

/**
 * Makes an operator's changes. Each is a new one, and has the last word on the keys or the release that it names: it
 * suspends the operator's earlier layers on them, and lays what follows from how they now differ from the report.
 */
export class ChangeDesk {
  readonly own: ChangeEvent[] = [];
  /** By the id of a rollback of code: the change that it is about, and whether that is then out of force. */
  private readonly releases = new Map<string, { root: ChangeEvent; out: boolean }>();
  private laid = 0;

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
    const settings = settingsIn([change], component);
    if (settings.length > 0) {
      const values = settings.map(({ key, from }): [string, string] => [key, from]);
      return yield* this.assign({ timeUs, component, kind, summary: `Rolled back ${id}` }, values);
    }
    const { root = change, out: wasOut = false } = this.releases.get(id) ?? {};
    const summary = `Rolled back ${id}${releaseOf(root, wasOut)}`;
    const made = yield* this.make({ timeUs, component, kind, summary, diff: diff.map(reversed) });
    this.releases.set(made, { root, out: !wasOut });
    const rootId = root.id ?? '';
    yield* this.decide(made, component, rootId, wasOut ? [] : [rootId], wasOut ? {} : this.harmOfLosing(root));
  }

  /** Takes a change back on one replica, at once and for a probe's time. */
  *canary(id: string): Script {
    const change = this.named(id);
    const replica = `${change.component}-0`;
    yield* lasting(PROBE_S, this.lay(replica, this.harmOfLosing(change), { suspends: { names: [id], replica } }));
  }

  *set(component: string, key: string, value: string | number, timeUs: number): Script {
    const earlier = settingsIn(this.all, component).find((each) => each.key === key);
    const kind = earlier?.change.kind ?? (key.startsWith('autoscaler.') ? 'scale' : 'config');
    yield* this.assign({ timeUs, component, kind, summary: `Set ${key}` }, [[key, `${value}`]]);
  }

  private *assign(change: ChangeEvent, values: [key: string, value: string][]): Script {
    const { component } = change;
    const place = { system: this.scenario.system, component };
    const history = settingsIn(this.all, component);
    const ruleOf = (key: string) => (Object.hasOwn(KEYS, key) ? KEYS[key] : undefined);
    const usual = (key: string) => `${ruleOf(key)?.usual(place) ?? SETTABLE[key]?.values?.[0]}`;
    const current = (key: string) => history.findLast((each) => each.key === key)?.to ?? usual(key);
    const made = yield* this.make({
      ...change,
      diff: values.map(([key, value]) => `${key}: ${current(key)} -> ${value}`),
    });
    for (const [key, value] of values) {
      const reported = history.findLast((each) => each.key === key && !this.own.includes(each.change));
      const isNew = value !== (reported?.to ?? usual(key));
      const isBack = isNew && value === reported?.from;
      const suspended = [
        ...(isNew ? [keyTag(component, key)] : []),
        ...(isBack && key === this.mainKeyOf(reported.change) ? [reported.change.id ?? ''] : []),
      ];
      const harm = isNew && reported && takesBack(reported, value) ? this.harmOfLosing(reported.change, [key]) : {};
      yield* this.decide(made, component, key, suspended, harm);
      const { stays = {}, passes, restarts } = (isNew && Object.hasOwn(EFFECTS, key) && EFFECTS[key]) || {};
      const effect = (!isBack && ruleOf(key)?.effect?.(value, place)) || stays;
      yield* this.lay(component, effect, { change: made, tag: `${made} ${component} ${key}` }, true);
      if (passes) yield* lasting(passes[0], this.lay(component, passes[1], {}));
      if (restarts) yield { kind: 'act', action: { do: 'restart', component } };
    }
  }

  /** The key of a change that all its effects go with. */
  private mainKeyOf(change: ChangeEvent): string | undefined {
    const keys = settingsIn([change], change.component).map(({ key }) => key);
    const carrying = faultsIn(this.scenario).find((fault) => fault.change === change.id)?.key;
    return carrying ?? keys.find((key) => Object.hasOwn(KEYS, key) && KEYS[key]?.effect) ?? keys[0];
  }

  /** Has the last word on a key or a release. */
  private decide(made: string, component: string, subject: string, suspended: string[], harm: SettingsPatch) {
    const tagOf = (id = '') => `${id} ${component} ${subject}`;
    const superseded = this.own.flatMap(({ id }) => (id === made ? [] : tagOf(id)));
    return this.lay(component, harm, {
      change: made,
      tag: tagOf(made),
      suspends: { names: [...superseded, ...suspended] },
    });
  }

  private *make(change: ChangeEvent): Script<string> {
    const id = `op-${this.own.length + 1}`;
    this.own.push({ ...change, id });
    yield { kind: 'act', action: { do: 'change', id, component: change.component, kind: change.kind } };
    return id;
  }

  private lay(at: string, patch: SettingsPatch, carrier: Partial<Carrier>, final = false) {
    const author = { source: `setting ${this.laid++}`, step: 0, final };
    return this.board.set([at], patch, author, { change: null, processesOf: null, ...carrier });
  }

  /** Without a fix or a format that they rely on, some inputs fail. Without a tuned value, they are slow. */
  private harmOfLosing({ needed }: ChangeEvent, entries = needed?.entries ?? []): SettingsPatch {
    const lost = entries.filter((entry) => needed?.entries.includes(entry));
    if (!needed || lost.length === 0) return {};
    if (!lost.every((key) => Object.hasOwn(KEYS, key))) return { exceptions: { share: needed.share } };
    const waitMs = Math.max(...this.scenario.objectives.map(({ latency_ms }) => latency_ms));
    return { extraWork: { share: needed.share, waitMs } };
  }
}
