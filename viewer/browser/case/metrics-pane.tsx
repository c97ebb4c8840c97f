import { useMemo } from 'preact/hooks';
import { USERS } from '../../../contract/telemetry.js';
import { clock } from '../format.js';
import { Choice, FilterChip } from '../parts/filters.js';
import { here, useRoute } from '../route.js';
import type { ChartLine } from './chart-options.js';
import { affectedComponents } from './graph-scope.js';
import { type Incident, type PaneProps, type Truth, timeParam } from './incident.js';
import { MetricChart } from './metric-chart.js';

interface ChartPlan {
  component: string;
  metric: string;
  lines: ChartLine[];
  /** Whether the fault changed it, going by the record. */
  changed: boolean;
}

function planChart({ metrics }: Incident, truth: Truth | undefined, component: string, metric: string): ChartPlan[] {
  const lines = [...(metrics.components.get(component) ?? [])].flatMap(([name, series]) => {
    const values = series.get(metric);
    return values ? { name, values, control: truth?.control?.components.get(component)?.get(name)?.get(metric) } : [];
  });
  const changed = truth?.record?.changed?.metrics.some(
    (each) => each.component === component && each.metric === metric,
  );
  return lines.length > 0 ? [{ component, metric, lines, changed: changed ?? false }] : [];
}

const isFlat = ({ lines }: ChartPlan) =>
  new Set(lines.flatMap(({ values }) => values.filter((v) => v !== null))).size < 2;

/** One component's metrics or, with none chosen, one metric of every component. */
function planCharts(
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
function usualMetric({ metrics: { columns, components } }: Incident): string {
  const instances = [...components.values()].flatMap((byName) => [...byName.values()]);
  const reach = (name: string) => instances.filter((series) => series.has(name)).length;
  return (
    columns.filter((name) => /latency.*9[05]/i.test(name)).sort((a, b) => reach(b) - reach(a))[0] ?? columns[0] ?? ''
  );
}

/** The stretch of time that a citation points at. */
export function periodOf(incident: Incident, params: URLSearchParams): [number, number] | undefined {
  const [fromMs, toMs] = [timeParam(incident, params, 'from'), timeParam(incident, params, 'to')];
  return fromMs === undefined && toMs === undefined ? undefined : [fromMs ?? incident.startMs, toMs ?? incident.endMs];
}

export function PeriodChip({ period }: { period: [number, number] | undefined }) {
  return period ? (
    <FilterChip text={`${clock(period[0])} to ${clock(period[1])}`} clears={{ from: null, to: null }} />
  ) : null;
}

export function MetricsPane({ incident, truth, timeMs }: PaneProps) {
  const { params } = useRoute();
  const component = params.get('component');
  const metric = params.get('metric') ?? (component === null ? usualMetric(incident) : '');
  const plans = useMemo(() => planCharts(incident, truth, component, metric), [incident, truth, component, metric]);
  const period = periodOf(incident, params);
  const meanings = new Map(Object.entries(incident.task.fields['metrics.csv'] ?? {}));
  if (incident.metrics.components.size === 0) return <p class="empty">This case has no metrics.</p>;

  return (
    <>
      <div class="toolbar">
        <Choice
          param="component"
          label="Component"
          any="Every component"
          options={[...incident.metrics.components.keys()].sort()}
          clears={{ metric: null }}
        />
        {component === null && (
          <Choice param="metric" label="Metric" value={metric} options={incident.metrics.columns} />
        )}
        <PeriodChip period={period} />
        <span class="grow" />
        <span class="key">
          {truth?.control && <span class="key-control">control</span>}
          {truth?.onsetMs !== undefined && <span class="key-onset">onset</span>}
          {incident.changes.length > 0 && <span class="key-change">change</span>}
        </span>
      </div>
      <div class="charts" key={`${component}\n${metric}`}>
        {plans.length === 0 && <p class="empty">There are no such metrics in this case.</p>}
        {plans.map((plan) => (
          <MetricChart
            key={`${plan.component}\n${plan.metric}`}
            incident={incident}
            label={`${plan.metric} of ${plan.component}`}
            lines={plan.lines}
            highlighted={component !== null && plan.metric === metric}
            marks={{
              timeMs,
              period,
              onsetMs: truth?.onsetMs,
              changes: incident.changes.map((change) => ({
                timeMs: change.timeMs,
                own: change.component === plan.component,
              })),
            }}
            title={
              <>
                {component === null ? (
                  <a href={here({ component: plan.component, metric: null })} title={plan.component}>
                    {plan.component}
                  </a>
                ) : (
                  <a href={here({ component: null, metric: plan.metric })} title={meanings.get(plan.metric)}>
                    {plan.metric}
                  </a>
                )}
                {plan.changed && <span class="chip cause">moved by the fault</span>}
              </>
            }
          />
        ))}
      </div>
    </>
  );
}
