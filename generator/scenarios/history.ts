import { changeOf, type Fault } from '../../contract/fault.js';
import { settingIn } from '../../contract/live/settable.js';
import type { System } from '../../contract/system.js';
import type { ChangeKind } from '../../contract/telemetry.js';
import type { Candidate } from '../../faults/eligibility.js';
import type { Injection } from '../../faults/injection.js';
import type { Dice } from '../dice.js';
import { DiffWriter } from './diffs.js';
import type { ChangeEvent, Timeline } from './scenario.js';

const OTHER_FLURRIES = 2;
const FLURRY_US = 20_000_000;
const MOST_SIDE_EFFECT_MS = 2;

/** The share of harmless changes that were made for a reason which still holds, so that taking them back hurts. */
const NEEDED_SHARE = 0.6;
const RELYING_SHARE = [0.25, 0.5] as const;

/** Harmful and harmless changes alike may also accept something new, which callers then begin to send. */
const WIDENING_SHARE = 0.5;
const WIDENINGS: Partial<Record<ChangeKind, string>> = {
  config: 'api.accepted_versions: v1 -> v1,v2',
  flag: 'accept-v2-requests: off -> on',
  policy: 'ingress.accepted_protocols: http1 -> http1,http2',
};

const keyOf = (entry: string) => settingIn(entry)?.key ?? entry;

const COMMIT_VERBS = [
  'simplify',
  'document',
  'add tests for',
  'fix an edge case in',
  'speed up',
  'rework',
  'log more in',
];
const COMMIT_SUBJECTS = [
  ...['input validation', 'the error mapper', 'pagination', 'date handling', 'the health endpoint', 'request parsing'],
  ...['the settings loader', 'shutdown', 'response encoding', 'id generation', 'the build', 'the audit hook'],
];

/** What a change can touch besides what the catalog's faults do. */
const ORDINARY: Record<ChangeKind, string[]> = {
  deploy: COMMIT_VERBS.flatMap((verb) => COMMIT_SUBJECTS.map((subject) => `${verb} ${subject}`)),
  config: ['log.max_field_kb', 'http.gzip', 'locale.default', 'tracing.sampler', 'server.max_header_kb'],
  scale: ['autoscaler.cooldown_s'],
  flag: ['new-banner', 'compact-receipts', 'dark-mode'],
  migration: ['add a comment to a table', 'create a view'],
  policy: ['labels.team', 'annotations.owner', 'disruption_budget.min_available'],
};

const SUMMARIES: Record<ChangeKind, (number: number) => string> = {
  deploy: (number) => `Deployed v${Math.floor(number / 100)}.${number % 100}.0`,
  config: (number) => `Applied configuration revision ${number}`,
  scale: (number) => `Applied scaling rules, revision ${number}`,
  flag: (number) => `Published feature flags, revision ${number}`,
  migration: (number) => `Ran migration ${number}`,
  policy: (number) => `Applied platform rules, revision ${number}`,
};

/** A cause that is not there, placed and timed as if it were. */
export interface Absent {
  like: Candidate;
  drawn: Injection;
}

export interface HistoryPlan {
  system: System;
  timeline: Timeline;
  /** Harmless changes are drawn from the causes that a change can bring, so that they fall where harmful ones do. */
  candidates: readonly Candidate[];
  nearOnset: number;
  cause: Candidate | null;
  absent: readonly Absent[];
}

/** The changes of a platform case, in order, with versions that go forward. Each takes effect, and alters a little. */
export function drawHistory(
  { system, timeline, candidates, nearOnset, cause, absent }: HistoryPlan,
  dice: Dice,
): { changes: ChangeEvent[]; carrier?: { change: string | undefined; key: string | undefined } } {
  const { onsetUs, windowStartUs, windowEndUs } = timeline;
  const changeable = candidates.filter(({ fault }) => changeOf(fault));
  if (changeable.length === 0) return { changes: [] };
  const faults = [...new Set(changeable.map(({ fault }) => fault))];
  const targetOf = (fault: Fault) => dice.pick(changeable.filter((each) => each.fault === fault));
  const at = (timeUs: number, like: Candidate | null = null) => ({
    timeUs: 1000 * Math.round(timeUs / 1000),
    like: like && changeOf(like.fault) ? like : targetOf(dice.pick(faults)),
  });
  const around = (timeUs: number) =>
    Array.from({ length: nearOnset }, () => at(Math.max(windowStartUs, timeUs + dice.between(-FLURRY_US, FLURRY_US))));
  const first = at(onsetUs, cause);
  const drawn = [
    first,
    ...around(onsetUs),
    ...absent.flatMap(({ like, drawn: { onsetUs: timeUs } }, place) => {
      if (place < OTHER_FLURRIES) return [at(timeUs, like), ...around(timeUs)];
      return changeOf(like.fault) ? [at(timeUs, like)] : [];
    }),
    ...Array.from({ length: dice.integer(1, 4) }, () => at(dice.between(windowStartUs, windowEndUs - 1e6))),
  ]
    .filter(({ timeUs }) => timeUs < windowEndUs)
    .sort((a, b) => a.timeUs - b.timeUs);
  const versions = new Map<string, number>();
  let serial = dice.integer(1000, 9000);
  const writer = new DiffWriter(system, dice);
  // A component has one change of each fault's sort, so that no other overwrites the values that it sets.
  const touches = (each: (typeof drawn)[number]) =>
    [first, ...drawn].find(({ like }) => like.component === each.like.component && like.fault === each.like.fault) ===
    each;
  const carries = cause !== null && changeOf(cause.fault) !== undefined;
  const widened = new Set<string>();
  let key: string | undefined;
  const changes = drawn.map((each): ChangeEvent => {
    const { timeUs, like } = each;
    const { component, fault } = like;
    const kind = changeOf(fault) ?? 'deploy';
    const version = (versions.get(`${component} ${kind}`) ?? dice.integer(100, 900)) + 1;
    versions.set(`${component} ${kind}`, version);
    serial += dice.integer(1, 3);
    const own = fault.touches && touches(each) ? [dice.pick(fault.touches)] : [];
    const others = dice.shuffled(ORDINARY[kind]).slice(0, dice.integer(1 - own.length, 2));
    const widens = own.length > 0 && !widened.has(`${component} ${kind}`) && dice.chance(WIDENING_SHARE);
    const widening = (widens && WIDENINGS[kind]) || [];
    if (widens) widened.add(`${component} ${kind}`);
    const { diff, settings } = writer.write(component, kind, dice.shuffled([own, others, widening].flat()));
    const isCode = kind === 'deploy' || kind === 'migration';
    if (each === first && !isCode) key = own.map(keyOf)[0];
    const reliedOn = dice.chance(NEEDED_SHARE) && !(each === first && carries) ? (isCode ? diff : own) : [];
    return {
      timeUs,
      id: `chg-${serial}`,
      component,
      kind,
      summary: SUMMARIES[kind](version),
      diff,
      sideEffect: { contentionMs: dice.between(0, MOST_SIDE_EFFECT_MS), logKb: dice.between(0, 0.2), ...settings },
      needed: { entries: [reliedOn, widening].flat().map(keyOf), share: dice.between(...RELYING_SHARE) },
    };
  });
  return { changes, ...(carries && { carrier: { change: changes[drawn.indexOf(first)]?.id, key } }) };
}
