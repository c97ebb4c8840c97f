import { z } from 'zod';
import { nameSchema, systemKind } from './system.js';
import { logLineSchema } from './telemetry.js';

export const paramValue = z.union([z.string(), z.number(), z.boolean()]);
export type EventParams = Record<string, z.infer<typeof paramValue>>;

export const protocolName = z.enum(['http', 'grpc', 'postgresql', 'redis', 'kafka']);
export type ProtocolName = z.infer<typeof protocolName>;

const template = z.string().max(4000);
const templates = z.record(z.string().min(1), template);
const metricName = z.string().regex(/^[a-zA-Z_]\w*$/, 'a name holds only letters, digits and "_"');
const labels = z.record(metricName, template).default({});

const wordingSchema = z.strictObject({
  when: z
    .record(z.string(), paramValue)
    .default({})
    .describe('The parameters for which it is used. `kind`, `protocol` and `via` can be tested too.'),
  level: logLineSchema.shape.level,
  text: template.min(1).describe('The message.'),
  source: template.optional().describe('The logger, or the file and line, that writes it.'),
  fields: templates.default({}).describe('Named values beside the message.'),
  error: template.optional().describe('The error that it reports. A failed span has it as its exception.'),
  frames: template.optional().describe("The error's stack trace."),
  bare: z.boolean().default(false).describe('If true, the text is the whole line, whatever the format.'),
});
export type Wording = z.infer<typeof wordingSchema>;

const formatSchema = z.strictObject({
  line: template.describe('A line, made of {level}, {source}, {text}, {fields}, {error}, {frames} and {trace}.'),
  escape: z.boolean().default(false).describe('Whether those parts are escaped as in a JSON string.'),
  source: template.default('').describe('The source of a wording that has none.'),
  field: template.default(' {key}={value}').describe('One of {fields}.'),
  quote: z
    .enum(['never', 'spaces', 'always'])
    .default('never')
    .describe("When a field's value is put in quotes. A number never is."),
  error: template.default(': {error}').describe('{error}, where the wording has one.'),
  frames: template.default('\n{frames}').describe('{frames}, where the wording has them.'),
  trace: template.default('').describe('{trace}, where the line is about a request.'),
  untraced: template.default('').describe('{trace}, where it is not.'),
  levels: z.record(z.string(), z.string()).default({}).describe('The word for each level, if not its own name.'),
  peer: z.boolean().default(false).describe('Whether a collector can tell the peer, and so adds it to the line.'),
});
export type Format = z.infer<typeof formatSchema>;

const histogramSchema = z.strictObject({
  name: metricName.describe('Its name. One that ends in `_seconds` is in seconds, and any other in milliseconds.'),
  help: z.string().describe('What it counts.'),
  labels: labels.describe('Its further labels.'),
});

const sideSchema = z.partialRecord(
  protocolName,
  z.strictObject({
    span: template.describe("The span's name."),
    attributes: templates.default({}).describe("The span's attributes. One that comes to nothing is left out."),
    histogram: histogramSchema.optional().describe('The series that counts and times such calls.'),
  }),
);

const seriesSchema = z.strictObject({
  type: z.enum(['gauge', 'counter']).describe("A counter's value is its growth in a second."),
  help: z.string().describe('What it measures.'),
  value: z
    .union([z.string(), z.record(z.string(), z.string())])
    .describe('A sum of products of numbers, columns of metrics.csv and sizes, or one for each value of `by`.'),
  by: z
    .union([z.array(metricName).min(1), metricName.transform((only) => [only])])
    .optional()
    .describe("The labels that tell those values apart. A value's key lists theirs, with commas between."),
  labels: labels.describe('Its further labels.'),
  when: z
    .strictObject({ protocol: protocolName.optional(), database: z.boolean().optional() })
    .default({})
    .describe('Only for a component that serves this protocol, or that does or does not call a database.'),
  fraction: z.boolean().default(false).describe('If false, it is a whole number.'),
});
export type SeriesRule = z.infer<typeof seriesSchema>;

export const SHARED_ROLES = ['pod', 'node', 'zone', 'resolver', 'users'] as const;
export type SharedRole = (typeof SHARED_ROLES)[number];

/** How one kind of software speaks. */
export const stackSchema = z.strictObject({
  id: nameSchema.describe("The stack's name."),
  extends: z
    .array(nameSchema)
    .default([])
    .describe('Stacks whose keys it takes. Their events, phrases, series and calls are joined with its own.'),
  runs: z
    .array(z.enum([...systemKind.options, ...SHARED_ROLES]))
    .default([])
    .describe('The kinds of component that it is drawn for, or the parts of the platform that it always speaks for.'),
  proxy: z.boolean().optional().describe('If true, it is drawn first for a gateway that calls only services.'),
  speaks: z.array(protocolName).min(1).optional().describe('The protocols, one of which a component serves.'),
  image: template.optional().describe("Its container's image."),
  formats: z.array(formatSchema).min(1).optional().describe('The forms of a log line. Each component takes one.'),
  events: z
    .record(z.string(), z.union([z.array(wordingSchema), wordingSchema.transform((only) => [only])]))
    .default({})
    .describe("Each event's wordings. The first that applies is used, and with none the event leaves no line."),
  phrases: z
    .record(z.string(), z.union([template, z.array(template).min(1), templates]))
    .default({})
    .describe(
      'Text to use by name. From a list, each component takes one entry. A map has the words for each value of the parameter that its name begins with, and "*" for the rest.',
    ),
  error_type: z.string().optional().describe('The type of an exception whose text does not begin with one.'),
  served: sideSchema.default({}).describe('By protocol: how it records the calls that it serves.'),
  called: sideSchema.default({}).describe('By protocol: how it records the calls that it makes.'),
  labels: labels.describe('The labels of all its series.'),
  scraped_if: z
    .string()
    .optional()
    .describe('Its series have a sample where this column is above 0. If left out, `up`.'),
  series: z.record(metricName, seriesSchema).default({}).describe('Its other series, by name.'),
});
export type Stack = z.infer<typeof stackSchema>;
