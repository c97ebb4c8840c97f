import { z } from 'zod';
import { formatVersion } from './format.js';
import { partitionSchema } from './label.js';
import { objectiveSchema } from './task.js';
import { changeSchema, componentKind } from './telemetry.js';

const text = z.union([z.string().trim().min(1), z.number().transform(String)]);
/** YAML 1.1 files give dates as objects, and lose whether they had a zone, so only text and Unix times are taken. */
const time = z.union([z.string(), z.number()]);
const timeSettings = {
  time_zone: text.optional().describe('The zone of times that state none.'),
  date_order: z.enum(['day-first', 'month-first']).optional().describe('How to read a date such as 03/04/2026.'),
};

const fileEntrySchema = z.strictObject({
  path: text.describe('A file or folder, from the incident file.'),
  format: z.enum(['otlp', 'jaeger', 'prometheus', 'metrics-csv', 'json-logs', 'plain-logs']).optional(),
  component: text.optional().describe('Whose telemetry it is.'),
  instance: text.optional(),
  component_label: text.optional().describe('The Prometheus label that names the component.'),
  metric: text.optional().describe("A name for a query's result."),
  unit: text.optional(),
  decimal: z.enum(['.', ',']).optional().describe('The decimal mark of a CSV file.'),
  ...timeSettings,
});
export type FileEntry = z.infer<typeof fileEntrySchema>;

/** The YAML file in which a team describes one of its incidents. */
export const incidentSchema = z.strictObject({
  format_version: formatVersion.optional(),
  name: text.optional().describe("Stays hidden from agents. By default, the file's name."),
  system: text.default('system'),
  ...timeSettings,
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
    .min(1),
});
export type Incident = z.infer<typeof incidentSchema>;
