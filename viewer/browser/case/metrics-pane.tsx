import { useMemo, useRef } from 'preact/hooks';
import { usePlace } from '../arrival.js';
import { Choice } from '../parts/filters.js';
import { here, useRoute } from '../route.js';
import { planCharts, usualMetric } from './chart-plans.js';
import { FocusControls } from './focus-controls.js';
import type { PaneProps } from './incident.js';
import { MetricChart } from './metric-chart.js';

/** One metric of a large system is hundreds of charts, so the rest are drawn as they come into sight. */
const DRAWN_AT_ONCE = 8;

export function MetricsPane(pane: PaneProps) {
  const { incident, truth, focus } = pane;
  const { component } = focus;
  const { params } = useRoute();
  const metric = params.get('metric') ?? (component === null ? usualMetric(incident) : '');
  const plans = useMemo(() => planCharts(incident, truth, component, metric), [incident, truth, component, metric]);
  const box = useRef<HTMLDivElement>(null);
  usePlace('charts', () => box.current);
  const meanings = new Map(Object.entries(incident.task.fields['metrics.csv'] ?? {}));
  if (incident.metrics.components.size === 0) return <p class="empty">This case has no metrics.</p>;

  return (
    <>
      <div class="toolbar">
        <FocusControls {...pane} components={[...incident.metrics.components.keys()].sort()} />
        {component === null && (
          <Choice param="metric" label="Metric" value={metric} options={incident.metrics.columns} />
        )}
        <span class="grow" />
        <span class="key">
          {truth?.control && <span class="key-control">control</span>}
          {truth?.onsetMs !== undefined && <span class="key-onset">onset</span>}
          {incident.changes.length > 0 && <span class="key-change">change</span>}
        </span>
      </div>
      <div ref={box} class="charts" key={`${component}\n${metric}`}>
        {plans.length === 0 && <p class="empty">There are no such metrics in this case.</p>}
        {plans.length > 0 && metric && plans[0]?.metric !== metric && (
          <p class="notice">
            Not found: {component} has no metric {metric}. These are the ones that it has.
          </p>
        )}
        {plans.map((plan, i) => (
          <MetricChart
            key={`${plan.component}\n${plan.metric}`}
            pane={pane}
            label={`${plan.metric} of ${plan.component}`}
            lines={plan.lines}
            crowd={plan.crowd}
            lazy={i >= DRAWN_AT_ONCE}
            highlighted={component !== null && plan.metric === metric}
            marks={{
              timeMs: focus.timeMs,
              range: focus.range,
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
