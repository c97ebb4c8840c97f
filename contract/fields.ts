import { join } from 'node:path';
import { z } from 'zod';
import { benchmarkSchema } from './benchmark.js';
import { FORMAT_VERSION, formatVersion } from './format.js';
import { readJson } from './json-files.js';
import { indexRowSchema, labelSchema } from './label.js';
import { METRIC_KEYS, METRICS } from './metrics.js';
import { objectStateSchema } from './objects.js';
import { PLATFORM_METRIC_NAMES } from './platform-metrics.js';
import { SERIES_FIELDS } from './series.js';
import { taskSchema } from './task.js';
import { changeSchema, logLineSchema, spanSchema, topologySchema } from './telemetry.js';

const fieldSchema = z.object({
  meaning: z.string(),
  type: z.string(),
  unit: z.string().nullable(),
  values: z.array(z.unknown()).nullable(),
  source: z.string(),
  missing: z.string(),
});
type Field = z.infer<typeof fieldSchema>;

export const fieldsSchema = z.object({
  format_version: formatVersion,
  files: z.record(z.string(), z.record(z.string(), fieldSchema)),
});
export type Fields = z.infer<typeof fieldsSchema>;

export type MetricNotes = Record<string, { unit: string; meaning: string }>;

type JsonSchema = z.core.JSONSchema.JSONSchema;

const UNITS: Record<string, string> = { ms: 'ms', s: 's', mb: 'MiB', usd: 'USD', bytes: 'bytes' };

function fieldsOf(schema: JsonSchema, source: string, prefix = ''): [string, Field][] {
  return Object.entries(schema.properties ?? {}).flatMap(([key, property]) => {
    const node = property as JsonSchema;
    const choices = node.anyOf ?? [node];
    const types = choices.flatMap((choice) => choice.type ?? []);
    const [shape = node] = choices;
    const absent = schema.required?.includes(key) ? 'never missing' : 'left out where it does not apply';
    const field: Field = {
      meaning: node.description ?? '',
      type: types.filter((type) => type !== 'null').join(' or '),
      unit: shape.format === 'date-time' ? 'ISO 8601, UTC' : (UNITS[key.split('_').at(-1) ?? ''] ?? null),
      values: shape.enum ?? null,
      source,
      missing: types.includes('null') ? 'null where it does not apply' : absent,
    };
    const inner = (shape.items as JsonSchema | undefined) ?? shape;
    return [[prefix + key, field] as [string, Field], ...fieldsOf(inner, source, `${prefix}${key}.`)];
  });
}

function metricFields(metrics: MetricNotes): Record<string, Field> {
  const column = (meaning: string, type: string, unit: string | null, missing: string): Field => ({
    meaning,
    type,
    unit,
    values: null,
    source: 'metric scrapes',
    missing,
  });
  const empty = 'an empty cell where it was not measured or does not apply; no row where a scrape was lost';
  return Object.fromEntries([
    ...Object.entries(METRIC_KEYS).map(([name, meaning]) => [
      name,
      column(meaning, 'string', name === 'time' ? 'ISO 8601, UTC' : null, 'never missing'),
    ]),
    ...Object.entries(metrics).map(([name, { meaning, unit }]) => [name, column(meaning, 'number', unit, empty)]),
  ]);
}

const described = (schema: z.ZodType, source: string) => Object.fromEntries(fieldsOf(z.toJSONSchema(schema), source));

/** The fields of the five telemetry files, under the names that an agent sees. */
function telemetryFields(metrics: MetricNotes): Fields['files'] {
  return {
    'topology.json': described(topologySchema, "the system's definition"),
    'metrics.csv': metricFields(metrics),
    'logs.jsonl': described(logLineSchema, "the instances' logs"),
    'traces.jsonl': described(spanSchema, 'sampled traces'),
    'changes.jsonl': described(changeSchema, 'the change log'),
  };
}

/** The two files that only a case on a platform has. An object's own fields are Kubernetes' to describe. */
function platformFields(): Fields['files'] {
  const objects = Object.entries(described(objectStateSchema, "the platform's API"));
  const ofSeries = (meaning: string): Field => ({
    meaning,
    type: 'string',
    unit: null,
    values: null,
    source: 'metric scrapes',
    missing: 'never missing',
  });
  return {
    'series.om': Object.fromEntries(Object.entries(SERIES_FIELDS).map(([name, meaning]) => [name, ofSeries(meaning)])),
    'objects.jsonl': Object.fromEntries(objects.filter(([name]) => !name.includes('.'))),
  };
}

/** The content of `fields.json`, made from the schemas that the files are read with. */
export function describeFields(metrics: MetricNotes = METRICS): Fields {
  return {
    format_version: FORMAT_VERSION,
    files: {
      'benchmark.json': described(benchmarkSchema, 'the spec'),
      'index.jsonl': described(indexRowSchema, 'the split'),
      'labels.jsonl': described(labelSchema, 'the verified scenario, or the source of a collected case'),
      'task.json': described(taskSchema, 'the spec and the catalog'),
      ...telemetryFields(metrics),
      ...(PLATFORM_METRIC_NAMES.every((name) => name in metrics) && platformFields()),
    },
  };
}

/** The metrics that a testbed's `fields.json` describes. */
export function metricNotesOf(publicDir: string): MetricNotes {
  const columns = Object.entries(readJson(join(publicDir, 'fields.json'), fieldsSchema).files['metrics.csv'] ?? {});
  const metrics = columns.filter(([name]) => !Object.hasOwn(METRIC_KEYS, name));
  return Object.fromEntries(metrics.map(([name, { unit, meaning }]) => [name, { unit: unit ?? '', meaning }]));
}
