import { type MetricFamily, queriedName } from '../../../contract/series.js';
import type { Objective, Task } from '../../../contract/task.js';
import { free, type Query, Reply, type Routes, success, wholeParam } from '../api.js';

const ALERT_NAME = 'JourneyObjectiveBreached';

/** The nearest that the series come to an objective. Slow requests are counted only by a quantile. */
function expressionOf({ journey, target, latency_ms }: Objective): string {
  const own = `journey=${JSON.stringify(journey)}`;
  const rate = (more: string) => `sum by (journey) (rate(journey_requests_total{${own}${more}}[1m]))`;
  const quantile = target > 0.95 ? 0.99 : 0.95;
  const slow = `max by (journey) (journey_latency_seconds{${own},quantile="${quantile}"}) > ${latency_ms / 1000}`;
  return `${rate(',outcome!="ok"')} / ${rate('')} > ${Number((1 - target).toPrecision(6))} or ${slow}`;
}

function rulesOf({ alert, objectives, window }: Task) {
  return (alert ? objectives : []).map((objective) => {
    const labels = { severity: 'page', journey: objective.journey };
    const firing = alert?.journey === objective.journey ? alert : undefined;
    const annotations = { summary: firing?.text ?? `${objective.journey} is missing its objective.` };
    const alerts = firing
      ? [
          {
            labels: { alertname: ALERT_NAME, ...labels },
            annotations,
            state: 'firing',
            activeAt: firing.time,
            value: '1e+00',
          },
        ]
      : [];
    return {
      type: 'alerting',
      name: ALERT_NAME,
      query: expressionOf(objective),
      state: firing ? 'firing' : 'inactive',
      ...{ duration: 0, labels, annotations, alerts, health: 'ok', evaluationTime: 0, lastEvaluation: window.end },
    };
  });
}

/** The series that Prometheus writes for an alert, from when it fires. */
export function alertSeries({ alert }: Task): MetricFamily[] {
  if (!alert) return [];
  const labels = { alertname: ALERT_NAME, alertstate: 'firing', journey: alert.journey, severity: 'page' };
  const series = [{ name: 'ALERTS', labels, timesMs: [Date.parse(alert.time)], values: [1] }];
  return [{ name: 'ALERTS', type: 'gauge', help: 'Alerts that fire.', series }];
}

/** What a backfill leaves Prometheus without. `families` are at the case's own dates, `movedS` before the task's. */
export function suppliedRoutes(task: Task, families: MetricFamily[], movedS: number, scrapeMs: number): Routes {
  const rules = rulesOf(task);
  const interval = scrapeMs / 1000;

  function metadata(query: Query) {
    const wanted = query.params.get('metric');
    const entries = families.flatMap((family) => {
      const [shown, { type, help }] = [queriedName(family), family];
      return !wanted || wanted === shown ? [[shown, [{ type, help, unit: '' }]]] : [];
    });
    return success(Object.fromEntries(entries.slice(0, wholeParam(query, 'limit') || undefined)));
  }

  function targets({ params }: Query) {
    const all = (families.find(({ name }) => name === 'up')?.series ?? []).flatMap(({ labels, timesMs, values }) => {
      const lastMs = (timesMs.at(-1) ?? 0) + 1000 * movedS;
      if (lastMs < Date.parse(task.window.end) - scrapeMs) return [];
      const scrapeUrl = `http://${labels.instance}/metrics`;
      const [health, lastError] = values.at(-1) ? ['up', ''] : ['down', `Get "${scrapeUrl}": no answer`];
      return {
        ...{ labels, discoveredLabels: {}, scrapePool: labels.job, scrapeUrl, globalUrl: scrapeUrl, health, lastError },
        ...{
          lastScrape: new Date(lastMs),
          lastScrapeDuration: 0,
          scrapeInterval: `${interval}s`,
          scrapeTimeout: '10s',
        },
      };
    });
    const pool = params.get('scrapePool');
    const activeTargets = all.filter(
      ({ scrapePool }) => params.get('state') !== 'dropped' && (!pool || pool === scrapePool),
    );
    return success({ activeTargets, droppedTargets: [] });
  }

  function groups({ params }: Query) {
    const allows = (name: string, value: string) => !params.has(name) || params.getAll(name).includes(value);
    const group = { name: 'objectives', file: 'objectives.yml', interval, rules };
    const wanted =
      allows('type', 'alert') &&
      allows('rule_name[]', ALERT_NAME) &&
      allows('rule_group[]', group.name) &&
      allows('file[]', group.file);
    return success({ groups: wanted && rules.length > 0 ? [group] : [] });
  }

  return {
    '/-/healthy': () => free(new Reply('Prometheus Server is Healthy.\n')),
    '/-/ready': () => free(new Reply('Prometheus Server is Ready.\n')),
    '/api/v1/metadata': metadata,
    '/api/v1/targets': targets,
    '/api/v1/rules': groups,
    '/api/v1/alerts': () => success({ alerts: rules.flatMap(({ alerts }) => alerts) }),
  };
}
