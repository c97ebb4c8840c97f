import { z } from 'zod';
import { formatVersion } from './format.js';
import { partitionSchema } from './label.js';
import { objectiveSchema } from './task.js';
import { changeSchema, componentKind, logLineSchema } from './telemetry.js';

const text = z.union([z.string().trim().min(1), z.number().transform(String)]);
/** YAML 1.1 files give dates as objects, and lose whether they had a zone, so only text and Unix times are taken. */
const time = z.union([z.string(), z.number()]);
const timeSettings = {
  time_zone: text.optional().describe('The zone of times that state none.'),
  date_order: z
    .enum(['day-first', 'month-first', 'year-first'])
    .optional()
    .describe('How to read a date such as 03/04/2026 or 26/04/07.'),
};

const encoding = text.optional().describe('The encoding of text that is not UTF-8, such as windows-1252.');

/** How rows are to be understood, whether a file or a server gives them. */
const rowSettings = {
  component: text.optional().describe('Whose telemetry it is.'),
  instance: text.optional(),
  component_label: text.optional().describe('The Prometheus or Loki label that names the component.'),
  metric: text.optional().describe("A name for a query's result."),
  unit: text.optional(),
  fields: z
    .strictObject({ time: text, message: text, level: text, component: text, instance: text })
    .partial()
    .optional()
    .describe('The names of fields or columns, where they are not the usual ones.'),
  levels: z
    .record(z.string(), logLineSchema.shape.level)
    .optional()
    .describe('What each level means, where it is not a usual one.'),
};
export type RowSettings = z.infer<z.ZodObject<typeof rowSettings>>;

const fileEntrySchema = z.strictObject({
  path: text.describe('A file or folder, from the incident file.'),
  format: z
    .enum([
      'otlp',
      'jaeger',
      'zipkin',
      'spans',
      'prometheus',
      'metrics-csv',
      'loki',
      'cloudwatch',
      'csv-logs',
      'json-logs',
      'plain-logs',
    ])
    .optional(),
  ...rowSettings,
  columns: z.enum(['metrics', 'components']).optional().describe("What a CSV file's columns are named for."),
  decimal: z.enum(['.', ',']).optional().describe('The decimal mark of a CSV file.'),
  allow_unread: z.boolean().optional().describe('Whether to go on though most of its rows cannot be read.'),
  encoding,
  ...timeSettings,
});
export type FileEntry = z.infer<typeof fileEntrySchema>;

export const SERVER_KINDS = ['prometheus', 'loki', 'tempo', 'jaeger'] as const;
const address = text.optional().describe("The server's address. A query names one server.");

const querySchema = z.strictObject({
  prometheus: address,
  loki: address,
  tempo: address,
  jaeger: address,
  query: text.optional().describe('PromQL, LogQL or TraceQL.'),
  service: text.optional().describe("For Jaeger: whose traces to fetch. By default, every service's."),
  step_s: z.number().min(0.001).default(15).describe('The seconds between the points of a metric.'),
  page_size: z.number().int().min(2).max(10_000).default(1000).describe('The points, lines or traces of one request.'),
  token_env: text.optional().describe('The environment variable that holds a bearer token, or the password of `user`.'),
  user: text.optional().describe('For basic authentication.'),
  tenant: text.optional().describe('Sent as X-Scope-OrgID.'),
  ...rowSettings,
});
export type Query = z.infer<typeof querySchema>;

/** The YAML file in which a team describes one of its incidents. */
export const incidentSchema = z.strictObject({
  format_version: formatVersion.optional(),
  name: text.optional().describe("Stays hidden from agents. By default, the file's name."),
  system: text.default('system'),
  ...timeSettings,
  encoding,
  window: z.strictObject({ start: time, end: time }),
  reported_at: time.optional().describe("By default, the window's end."),
  reported_at_is_onset: z.boolean().default(false),
  cause: text.describe('component/fault, a component alone, or none.'),
  accepted: z.array(text).optional().describe('Other causes that count as right.'),
  allowed_causes: z.array(text).min(2),
  faults: z.record(z.string(), text).default({}).describe("Each fault's description, for the agent."),
  established: z.strictObject({
    by: z.union([
      text,
      z
        .array(text)
        .min(1)
        .transform((names) => names.join(', ')),
    ]),
    how: text,
  }),
  category: text.optional(),
  family: text.optional().describe('By default, incidents of one system and cause are a family.'),
  partition: partitionSchema.default('test'),
  credit: text.default('Recorded and labelled by the team that runs the system.'),
  licence: text.default('All rights reserved'),
  objectives: z.array(z.strictObject(objectiveSchema.shape)).optional(),
  topology: z
    .strictObject({
      components: z.array(z.strictObject({ name: text, kind: componentKind.default('unknown') })).optional(),
      calls: z.array(z.strictObject({ from: text, to: text })).optional(),
    })
    .optional(),
  changes: z.array(z.strictObject({ ...changeSchema.shape, time, summary: text })).default([]),
  files: z
    .array(z.preprocess((entry) => (typeof entry === 'string' ? { path: entry } : entry), fileEntrySchema))
    .default([]),
  queries: z.array(querySchema).default([]).describe('What to fetch from running servers, for the window.'),
});
export type Incident = z.infer<typeof incidentSchema>;
