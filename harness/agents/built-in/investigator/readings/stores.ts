import { ramp, type Suspect } from '../suspect.js';
import { backlog, backlogBefore, down, restarting, throttled } from './processes.js';
import type { Readings } from './reading.js';

const LOCK = /\block/i;
const UNREADABLE = /decode|parse|unmarshal|malformed/i;

const workingHarder = ({ vitals }: Suspect) => ramp(vitals.growthPerRequest('cpu_cores'), 1.5, 3);
const failing = ({ vitals }: Suspect) => ramp(vitals.rise('errors_per_s'), 0.05, 0.5);
const sick = (one: Suspect) => Math.max(down(one), restarting(one), throttled(one));

/** Whether the bad requests go through what a cache's callers turn to on a miss, and that has got busier. */
function stampeded(cache: Suspect): number {
  const behind = cache.callers.flatMap(({ callees }) => callees).filter((one) => one !== cache);
  return Math.max(
    0,
    ...behind.map((one) => one.onPath * (0.3 + 0.7 * ramp(one.vitals.growth('requests_per_s'), 1, 1.5))),
    ...cache.callers.map(({ onPath }) => 0.3 * onPath),
  );
}

export const STORES: Readings = {
  'slow-query': {
    shows: 'takes more time and more CPU for each query',
    metric: 'cpu_cores',
    fit: (one) => one.slowInside * (0.3 + 0.6 * workingHarder(one)) * (1 - 0.8 * one.says(LOCK)),
  },
  'lock-contention': {
    shows: 'keeps queries waiting without working any harder',
    metric: 'latency_p95_ms',
    words: LOCK,
    fit: (one) => one.slowInside * Math.max(one.says(LOCK), 0.7 * (1 - workingHarder(one))),
  },
  'disk-full': {
    shows: 'has a full disk and fails queries',
    metric: 'disk_used_ratio',
    fit: (one) =>
      ramp(Math.max(0, ...one.vitals.instances('disk_used_ratio').map(({ peak }) => peak)), 0.95, 0.99) *
      Math.max(one.blamed, failing(one) * one.isAccused(/failed/i)),
  },
  'cache-eviction': {
    shows: 'misses far more often, which sends its callers to what is behind it',
    metric: 'cache_hit_ratio',
    fit: (one) => ramp(one.vitals.fall('cache_hit_ratio'), 0.05, 0.25) * ramp(stampeded(one), 0, 0.5),
  },
  'hot-key': {
    shows: 'is saturated by its reads',
    metric: 'cpu_cores',
    fit: (one) => Math.max(one.slowInside, one.blamed * one.slowdown) * (0.4 + 0.6 * workingHarder(one)),
  },
  'stalled-consumer': {
    shows: 'is up and idle while its queue fills',
    metric: 'workers_busy',
    fit: (one) =>
      0.7 *
      backlogBefore(one) *
      (1 - 0.7 * sick(one)) *
      (1 - 0.7 * Math.max(one.says(UNREADABLE), one.accuses(/failed/i), one.callsFailing)),
  },
  'poison-message': {
    shows: 'fills up while its consumer fails on the same messages',
    metric: 'queue_depth',
    words: UNREADABLE,
    fit: (one) => {
      const rejecting = one.callees.map((consumer) =>
        Math.max(
          consumer.says(UNREADABLE),
          0.75 * failing(consumer) * (1 - Math.max(consumer.slowdown, consumer.callsFailing, sick(consumer))),
        ),
      );
      return backlog(one) * Math.max(0.2, one.accuses(UNREADABLE), ...rejecting);
    },
  },
};
