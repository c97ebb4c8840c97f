import { mean, quantile } from '../../../../contract/averages.js';
import { groupBy } from '../../../../contract/group-by.js';
import { type MetricTable, type Series, seriesOf } from '../../../../contract/metrics.js';
import { USERS } from '../../../../contract/telemetry.js';
import type { Periods } from '../periods.js';
import { type Clue, DECISIVE, rounded } from './clue.js';

const CPU = /cpu/i;
const RESOURCES = [CPU, /mem(ory|[^a-z]|$)/i];
const NOT_USE = /idle|free|avail|limit(?!_util)|requests|_total$/i;
const PERCENTAGE = /%|percent|pct/i;
const FRACTION = /ratio(?!n)|utili[sz]ation/i;
/** Repeated for everything that runs on the machine, so it singles nothing out. */
const OF_MACHINE = /node|host/i;
/** Use can grow many times over and still be far from a limit that is not known. */
const WITHOUT_LIMIT = 0.6;
/** A CPU that was fuller than this was not calm: faults begin before their reports. Memory is often full by design. */
const MOST_CALM_CPU = 0.6;

const isShare = ({ metric }: Series) => PERCENTAGE.test(metric) || FRACTION.test(metric);

function narrowed(series: Series[], holds: (one: Series) => boolean): Series[] {
  return series.some(holds) ? series.filter(holds) : series;
}

/** A component's best measures of each resource: its own before its machine's, and shares of a limit before amounts. */
function measuresOf(metrics: MetricTable): Series[] {
  // A share of a limit that was never set is often recorded as 0.
  const uses = seriesOf(metrics).filter(
    ({ component, metric, values }) => component !== USERS && !NOT_USE.test(metric) && values.some(Boolean),
  );
  return [...groupBy(uses, ({ component }) => component).values()].flatMap((own) =>
    RESOURCES.flatMap((resource) => {
      const all = own.filter(({ metric }) => resource.test(metric));
      return narrowed(
        narrowed(all, ({ metric }) => !OF_MACHINE.test(metric)),
        isShare,
      );
    }),
  );
}

function levelsOf(series: Series, { calmUntilMs, onsetMs }: Periods) {
  const until = (endMs: number) => series.values.filter((_, i) => (series.timesMs[i] ?? 0) < endMs);
  const calm = until(calmUntilMs).length > 0 ? until(calmUntilMs) : until(onsetMs);
  const late = series.values.slice(until(onsetMs).length);
  return {
    series,
    // A short baseline may still hold the end of earlier trouble.
    before: quantile(calm, 0.25),
    // A scrape averages over the time before it, so the first ones show only part of a change.
    during: mean(late.slice(late.length >> 1)),
  };
}

/** Rises in the use of CPU or memory, from columns of any name and unit. */
export function resourceClues(metrics: MetricTable, periods: Periods): Clue[] {
  const levels = measuresOf(metrics).map((series) => levelsOf(series, periods));
  return [...groupBy(levels, ({ series }) => series.metric)].flatMap(([metric, fleet]) => {
    const usual = quantile(fleet.map(({ before }) => before).filter(Number.isFinite), 0.5);
    const full = PERCENTAGE.test(metric) || fleet.some(({ during }) => during > 2) ? 100 : 1;
    return fleet.flatMap(({ series, before: own, during }): Clue[] => {
      const { component } = series;
      const before = Number.isNaN(own) ? usual : own;
      const calm = CPU.test(metric) ? Math.min(before, MOST_CALM_CPU * full) : before;
      // Adding the usual level keeps an idle instance's stirring from counting as a large factor.
      const score = isShare(series)
        ? (DECISIVE * (during - calm)) / full
        : WITHOUT_LIMIT * Math.log((during + usual) / (before + usual));
      if (!(score > 0)) return [];
      const against = Number.isNaN(own) ? `${rounded(usual)} elsewhere` : `${rounded(own)} before`;
      const sentence = `The ${metric} of ${component} was ${rounded(during)}, against ${against}.`;
      const citation = { kind: 'metric' as const, component, metric };
      return [{ component, metric, score: Math.min(score, DECISIVE), sentence, citation }];
    });
  });
}
