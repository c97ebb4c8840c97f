import { z } from 'zod';
import { InputError, unknownName } from '../../contract/errors.js';
import { groupBy } from '../../contract/group-by.js';
import { seriesOf } from '../../contract/metrics.js';
import { inScope, scope } from './filters.js';
import { aggregate, inSteps, points } from './steps.js';
import { defineTool, offset } from './tool.js';

export const listMetrics = defineTool({
  name: 'list_metrics',
  description: 'The metrics and their meanings. With a component: its instances and the metrics that each has.',
  input: z.strictObject({ component: scope.component, offset }),
  read(evidence, { component }) {
    const { columns, rows } = evidence.metrics;
    if (component === undefined) {
      const meanings = evidence.task.fields['metrics.csv'] ?? {};
      return {
        heading: `metric: meaning. (Component: ${meanings.component ?? 'the component measured.'})`,
        lines: columns.map((metric) => `${metric}: ${meanings[metric] ?? ''}`),
      };
    }
    const series = seriesOf({ columns, rows: inScope(evidence, rows, { component }, ({ time }) => time) });
    const instances = [...groupBy(series, ({ instance }) => instance)];
    return {
      heading: 'instance: metrics',
      lines: instances.map(([instance, its]) => `${instance}: ${its.map(({ metric }) => metric).join(', ')}`),
    };
  },
});

export const queryMetrics = defineTool({
  name: 'query_metrics',
  description: 'Time series in equal steps, one line each. Give a metric, a component, or both.',
  input: z.strictObject({
    metric: z.string().optional().describe('Only this metric.'),
    ...scope,
    instance: z.string().optional().describe('Only this instance.'),
    points,
    aggregate,
    offset,
  }),
  read(evidence, { metric, instance, ...input }) {
    const { columns } = evidence.metrics;
    if (metric === undefined && input.component === undefined) throw new InputError('Give a metric or a component.');
    if (metric !== undefined && !columns.includes(metric)) throw new InputError(unknownName('metric', metric, columns));
    const rows = inScope(evidence, evidence.metrics.rows, input, ({ time }) => time);
    const series = seriesOf({ columns, rows }).filter(
      (one) => one.metric === (metric ?? one.metric) && one.instance === (instance ?? one.instance),
    );
    const titled = series.map((one) => ({ ...one, title: `${one.component} ${one.instance} ${one.metric}` }));
    return inSteps('component instance metric', titled, input);
  },
});
