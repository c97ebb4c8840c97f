import { mean } from '../../../contract/averages.js';
import { groupBy } from '../../../contract/group-by.js';
import type { Series } from '../../../contract/metrics.js';
import { USERS } from '../../../contract/telemetry.js';
import { PLATFORM_NOISE } from '../../agents/built-in/least-spreads.js';
import type { Periods } from '../../agents/built-in/periods.js';
import { standardDeviation } from '../../statistics/summaries.js';
import { type Note, squashed } from './table.js';

const NOISE = new Map<string, number>(Object.entries(PLATFORM_NOISE));
const [LEAST_SPREADS, FULL_SPREADS] = [1.5, 30];
/** Load moves both sides of these, so a change in the ratio is not the load's doing. */
const RATIOS = [
  ['outbound_per_s', 'requests_per_s'],
  ['cpu_cores', 'requests_per_s'],
  ['retries_per_s', 'outbound_per_s'],
  ['rows_scanned_per_s', 'queries_per_s'],
] as const;

/** One metric of one entity: its level while calm, and each instance's since the onset. */
function levelsOf(fleet: [Series, ...Series[]], { calmUntilMs, onsetMs }: Periods) {
  const [{ component, metric }] = fleet;
  const within = ({ timesMs, values }: Series, fromMs: number, toMs: number) =>
    values.filter((_, i) => (timesMs[i] ?? 0) >= fromMs && (timesMs[i] ?? 0) < toMs);
  const calm = fleet.flatMap((series) => within(series, 0, calmUntilMs));
  const late = fleet.map((series) => within(series, onsetMs, Infinity)).filter(({ length }) => length > 0);
  const before = mean(calm) || 0;
  const spread = (standardDeviation(calm) || 0) + 0.05 * Math.abs(before) + 0.3 * (NOISE.get(metric) ?? 0.01);
  const peak = Math.max(...fleet.map((series) => Math.max(...within(series, calmUntilMs, Infinity))));
  return { component, metric, before, spread, peak, after: late.map(mean), wasSeen: calm.length > 0 };
}

export function noteMetricShifts(allSeries: readonly Series[], periods: Periods, note: Note): void {
  const fleets = groupBy(
    allSeries.filter(({ component }) => component !== USERS),
    ({ component, metric }) => `${component}\n${metric}`,
  );
  const levels = new Map(Array.from(fleets, ([key, fleet]) => [key, levelsOf(fleet, periods)]));
  const moves = [...levels.values()].flatMap(({ component, metric, before, spread, peak, after, wasSeen }) => {
    if (after.length === 0 && wasSeen) note(component, `metric ${metric} gone`);
    const [least, most] = [Math.min(...after), Math.max(...after)];
    return Object.entries({
      rises: (most - before) / spread,
      falls: (before - least) / spread,
      splits: (most - least) / (spread + 0.2 * Math.abs(most)),
      peaked: (peak - Math.max(most, before)) / (3 * spread),
    }).flatMap(([how, spreads]) =>
      spreads > LEAST_SPREADS ? { component, symptom: `${metric} ${how}`, spreads } : [],
    );
  });
  for (const [symptom, alike] of groupBy(moves, (move) => move.symptom)) {
    const most = Math.max(...alike.map(({ spreads }) => spreads));
    for (const { component, spreads } of alike) {
      note(component, `metric ${symptom}`, squashed(spreads - 1, FULL_SPREADS));
      if (spreads === most) note(component, `most ${symptom}`, squashed(spreads - 1, FULL_SPREADS));
    }
  }
  for (const top of levels.values()) {
    const per = RATIOS.find(([metric]) => metric === top.metric)?.[1];
    const bottom = levels.get(`${top.component}\n${per}`);
    if (!bottom) continue;
    const growth = mean(top.after) / (top.before + top.spread) / (mean(bottom.after) / bottom.before);
    if (growth > 1.2) note(top.component, `metric ${top.metric} outgrows ${per}`, squashed(growth - 1, 3));
  }
}
