import { useMemo } from 'preact/hooks';

import { clock } from '../format.js';
import { Choice, FilterChip } from '../parts/filters.js';
import { here, useRoute } from '../route.js';
import { planCharts, usualMetric } from './chart-plans.js';

import { type Incident, type PaneProps, timeParam } from './incident.js';
import { MetricChart } from './metric-chart.js';

/** One metric of a large system is hundreds of charts, so the rest are drawn as they come into sight. */
const DRAWN_AT_ONCE = 8;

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
        {plans.map((plan, i) => (
          <MetricChart
            key={`${plan.component}\n${plan.metric}`}
            incident={incident}
            label={`${plan.metric} of ${plan.component}`}
            lines={plan.lines}
            crowd={plan.crowd}
            lazy={i >= DRAWN_AT_ONCE}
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
