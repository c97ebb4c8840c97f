import { USERS } from '../../../contract/telemetry.js';
import { SERIES_COLOURS } from '../theme.js';
import type { ChartLine } from './chart-options.js';
import { affectedComponents } from './graph-scope.js';
import type { Incident, Truth } from './incident.js';

const NAMED_IN_A_CROWD = 4;

export interface ChartPlan {
  component: string;
  metric: string;
  /** Each has a colour of its own. */
  lines: ChartLine[];
  /** The instances that there are no colours left for. */
  crowd: ChartLine[];
  /** Whether the fault changed it, going by the record. */
  changed: boolean;
}

/** How far a line's last quarter is from its first. */
function drift({ values }: ChartLine): number {
  const quarter = Math.ceil(values.length / 4);
  const level = (part: (number | null)[]) => part.reduce<number>((sum, value) => sum + (value ?? 0), 0);
  return Math.abs(level(values.slice(-quarter)) - level(values.slice(0, quarter)));
}

function planChart({ metrics }: Incident, truth: Truth | undefined, component: string, metric: string): ChartPlan[] {
  const lines = [...(metrics.components.get(component) ?? [])].flatMap(([name, series]) => {
    const values = series.get(metric);
    return values ? { name, values, control: truth?.control?.components.get(component)?.get(name)?.get(metric) } : [];
  });
  const crowd = lines.length > SERIES_COLOURS ? lines.sort((a, b) => drift(b) - drift(a)).splice(NAMED_IN_A_CROWD) : [];
  const changed = truth?.record?.changed?.metrics.some(
    (each) => each.component === component && each.metric === metric,
  );
  return lines.length > 0 ? [{ component, metric, lines, crowd, changed: changed ?? false }] : [];
}

const isFlat = ({ lines }: ChartPlan) =>
  new Set(lines.flatMap(({ values }) => values.filter((v) => v !== null))).size < 2;

/** One component's metrics or, with none chosen, one metric of every component. */
export function planCharts(
  incident: Incident,
  truth: Truth | undefined,
  component: string | null,
  metric: string,
): ChartPlan[] {
  const { columns, components } = incident.metrics;
  if (component === null) {
    const names = new Set([
      USERS,
      truth?.label.component ?? USERS,
      ...affectedComponents(incident),
      ...components.keys(),
    ]);
    return [...names].flatMap((name) => planChart(incident, truth, name, metric));
  }
  const rank = (plan: ChartPlan) => (plan.metric === metric ? 0 : plan.changed ? 1 : isFlat(plan) ? 3 : 2);
  return columns.flatMap((name) => planChart(incident, truth, component, name)).sort((a, b) => rank(a) - rank(b));
}

/** The tail latency that most instances have. */
export function usualMetric({ metrics: { columns, components } }: Incident): string {
  const instances = [...components.values()].flatMap((byName) => [...byName.values()]);
  const reach = (name: string) => instances.filter((series) => series.has(name)).length;
  return (
    columns.filter((name) => /latency.*9[05]/i.test(name)).sort((a, b) => reach(b) - reach(a))[0] ?? columns[0] ?? ''
  );
}
