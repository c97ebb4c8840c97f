import type { Change } from '../telemetry.js';

/** A key that can be set in every case. One with `values` has the first of them unless a change says otherwise. */
export interface Settable {
  on: readonly string[];
  values?: readonly [string, ...string[]];
  range?: readonly [least: number, most: number];
  /** What else comes of setting it. */
  cost?: string;
}

export const OWN_CODE = ['service', 'gateway'] as const;
const whole = (least: number, most: number): Settable => ({ on: OWN_CODE, range: [least, most] });

export const SETTABLE: Record<string, Settable> = {
  'autoscaler.max_replicas': whole(1, 30),
  'cache.max_age_s': whole(1, 604_800),
  'cache.ttl_s': whole(1, 604_800),
  'client.pool_size': whole(1, 500),
  'client.timeout_ms': whole(1, 60_000),
  'consumer.max_poll_interval_ms': whole(1, 600_000),
  'consumer.session_timeout_ms': whole(1, 600_000),
  'db.pool.min_idle': whole(1, 500),
  'db.pool.warm_connections': whole(1, 500),
  'probe.timeout_ms': whole(1, 60_000),
  'termination.grace_s': whole(0, 300),
  'termination.pre_stop': whole(0, 300),
  'client.retry_policy': { on: OWN_CODE, values: ['backoff', 'hedged'] },
  credentials: { on: OWN_CODE, values: ['current', 'reissued'] },
  'db.indexes': { on: ['database'], values: ['as-is', 'rebuilt'], cost: 'holds up writes for 20 s' },
  'db.transaction_timeout': { on: ['database'], values: ['none', 'short'], cost: 'fails statements for 3 s' },
  'cache.size': { on: ['cache'], values: ['standard', 'large'], cost: 'restarts it' },
  'provider.plan': { on: ['provider'], values: ['standard', 'raised'], cost: 'fails calls for 3 s' },
  'job.published_file': { on: ['job'], values: ['latest', 'previous'] },
};

const ENTRY = /^(\S+): (.*) -> (.*)$/;

/** An entry of a setting's diff, in its parts; null for a commit. */
export function settingIn(entry: string): { key: string; from: string; to: string } | null {
  const [, key, from = '', to = ''] = ENTRY.exec(entry) ?? [];
  return key ? { key, from, to } : null;
}

/** Each time that a component's keys were set, in order. */
export function settingsIn<Made extends Pick<Change, 'component' | 'diff'>>(
  changes: readonly Made[],
  component: string,
) {
  return changes.flatMap((change) =>
    (change.component === component ? (change.diff ?? []) : []).flatMap((entry) => {
      const setting = settingIn(entry);
      return setting ? { ...setting, change } : [];
    }),
  );
}
