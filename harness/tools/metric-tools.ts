import { z } from 'zod';
import { mean } from '../../contract/averages.js';
import { InputError, unknownName } from '../../contract/errors.js';
import { type Series, seriesOf } from '../../contract/metrics.js';
import { groupBy } from '../statistics/summaries.js';
import { inScope, scope } from './filters.js';
import { brief, defineTool, offset } from './tool.js';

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

const AGGREGATES = {
  mean,
  max: (values: number[]) => values.reduce((a, b) => Math.max(a, b)),
  min: (values: number[]) => values.reduce((a, b) => Math.min(a, b)),
};

export const queryMetrics = defineTool({
  name: 'query_metrics',
  description: 'Time series in equal steps, one line each. Give a metric, a component, or both.',
  input: z.strictObject({
    metric: z.string().optional().describe('Only this metric.'),
    ...scope,
    instance: z.string().optional().describe('Only this instance.'),
    points: z.number().int().min(1).max(120).default(12).describe('The most steps to show.'),
    aggregate: z.enum(['mean', 'max', 'min']).default('mean').describe('How the samples in a step are combined.'),
    offset,
  }),
  read(evidence, { metric, instance, points, aggregate, ...input }) {
    const { columns } = evidence.metrics;
    if (metric === undefined && input.component === undefined) throw new InputError('Give a metric or a component.');
    if (metric !== undefined && !columns.includes(metric)) throw new InputError(unknownName('metric', metric, columns));
    const rows = inScope(evidence, evidence.metrics.rows, input, ({ time }) => time);
    const series = seriesOf({ columns, rows }).filter(
      (one) => one.metric === (metric ?? one.metric) && one.instance === (instance ?? one.instance),
    );
    if (series.length === 0) return { heading: 'component instance metric: values', lines: [] };

    const timesMs = [...new Set(series.flatMap((one) => one.timesMs))].sort((a, b) => a - b);
    const [startMs = 0, secondMs = startMs + 1000] = timesMs;
    const spanMs = (timesMs.at(-1) ?? 0) - startMs;
    // A whole number of scrapes to a step, so that no step is empty by rounding alone.
    const scrapeMs = secondMs - startMs;
    const stepMs = Math.ceil((spanMs + 1) / points / scrapeMs) * scrapeMs;
    const values = ({ timesMs: times, values: samples }: Series) => {
      const steps = Array.from({ length: Math.floor(spanMs / stepMs) + 1 }, (): number[] => []);
      for (const [i, sample] of samples.entries())
        steps[Math.floor(((times[i] ?? 0) - startMs) / stepMs)]?.push(sample);
      return steps.map((step) => (step.length > 0 ? brief(AGGREGATES[aggregate](step)) : '-')).join(' ');
    };
    return {
      heading: `component instance metric: the ${aggregate} of each ${stepMs / 1000} s from ${new Date(startMs).toISOString()} ("-" is no sample)`,
      lines: series.map((one) => `${one.component} ${one.instance} ${one.metric}: ${values(one)}`),
    };
  },
});
