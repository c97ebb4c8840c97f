import { delayEntry } from '../../contract/dormancy.js';
import { changeOf } from '../../contract/fault.js';
import { settingIn } from '../../contract/live/settable.js';
import type { ChangeKind } from '../../contract/telemetry.js';
import type { Candidate } from '../../faults/eligibility.js';
import { calendar } from '../capture/calendar.js';
import type { Dice } from '../dice.js';
import { DiffWriter } from './diffs.js';
import { type HistoryPlan, type Placed, placeChanges } from './place-changes.js';
import type { ChangeEvent } from './scenario.js';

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

export interface Carrier {
  change: string;
  key: string | undefined;
}

/** The changes of a platform case, in order, with versions that go forward. Each takes effect, and alters a little. */
export function drawHistory(
  plan: HistoryPlan,
  dice: Dice,
): { changes: ChangeEvent[]; carriers: Map<Candidate, Carrier> } {
  const { system, timeline } = plan;
  const { leading, drawn } = placeChanges(plan, dice);
  const carriers = new Map<Candidate, Carrier>();
  if (drawn.length === 0) return { changes: [], carriers };
  const versions = new Map<string, number>();
  let serial = dice.integer(1000, 9000);
  const writer = new DiffWriter(system, dice);
  // A component has one change of each fault's sort, so that no other overwrites the values that it sets.
  const touches = (each: Placed) =>
    [...leading, ...drawn].find(
      ({ like }) => like.component === each.like.component && like.fault === each.like.fault,
    ) === each;
  const widened = new Set<string>();
  const changes = drawn.map((each): ChangeEvent => {
    const { timeUs, like, carries, delay } = each;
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
    const id = `chg-${serial}`;
    if (carries) carriers.set(like, { change: id, key: isCode ? undefined : own.map(keyOf)[0] });
    if (delay) diff.push(delayEntry(delay.by, calendar(timeline.epochMs)(timeUs + 1e6 * delay.forS), delay.forS));
    const reliedOn = dice.chance(NEEDED_SHARE) && !carries ? (isCode ? diff : own) : [];
    return {
      timeUs,
      id,
      component,
      kind,
      summary: SUMMARIES[kind](version),
      diff,
      sideEffect: { contentionMs: dice.between(0, MOST_SIDE_EFFECT_MS), logKb: dice.between(0, 0.2), ...settings },
      needed: { entries: [reliedOn, widening].flat().map(keyOf), share: dice.between(...RELYING_SHARE) },
    };
  });
  return { changes, carriers };
}
