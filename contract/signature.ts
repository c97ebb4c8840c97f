import { z } from 'zod';
import { ALL_METRIC_NAMES } from './platform-metrics.js';
import { RELATIONS_MEAN, relationSchema } from './relations.js';
import { paramValue } from './stack.js';
import { systemKind } from './system.js';
import { changeKind } from './telemetry.js';

const tests = {
  above: z.number().optional().describe('The value is above this.'),
  below: z.number().optional().describe('The value is below this.'),
  rises_by: z.number().positive().optional().describe('The value exceeds the reference by at least this.'),
  rises_times: z.number().gt(1).optional().describe('The value is at least this multiple of the reference.'),
  falls_by: z.number().positive().optional().describe('The value is under the reference by at least this.'),
  falls_to: z.number().min(0).lt(1).optional().describe('The value is at most this share of the reference.'),
};
export const TEST_NAMES = Object.keys(tests) as (keyof typeof tests)[];
export type Tests = Partial<Record<keyof typeof tests, number | undefined>>;

const place = z
  .enum(['target', 'peer', 'anywhere', 'node', 'resolver'])
  .default('target')
  .describe("Whose telemetry is read. A node is any of the target's.");
export type Place = z.infer<typeof place>;

function compiles(pattern: string): boolean {
  try {
    return new RegExp(pattern) instanceof RegExp;
  } catch {
    return false;
  }
}

/** Editors offer the built-in columns. A catalog's subsystems add more, so a name is checked when the catalog is read. */
const column = z.union([z.enum(ALL_METRIC_NAMES), z.string()]);

const metricCondition = z.strictObject({
  metric: column.describe('A column of metrics.csv.'),
  per: column.optional().describe('Another column to divide it by.'),
  stat: z
    .enum(['mean', 'max', 'coverage'])
    .default('mean')
    .describe('Over time. Coverage is the share of rows that have a value.'),
  instances: z
    .enum(['any', 'every', 'one'])
    .default('any')
    .describe('Where it must hold. "one" also needs the other replicas to be calm.'),
  at: place,
  ...tests,
});

const about = z.enum(['target', 'peer']).optional().describe("The component that the line's peer field must name.");

const range = z.strictObject({ from: z.number().optional(), to: z.number().optional() });
const wantedValue = z.union([paramValue, z.array(paramValue).min(1), range]);
export type WantedValue = z.infer<typeof wantedValue>;

export const isRange = (wanted: WantedValue): wanted is z.infer<typeof range> =>
  typeof wanted === 'object' && !Array.isArray(wanted);

const eventCondition = z.strictObject({
  event: z.string().describe('An event, however a stack words it. The value is events a minute.'),
  with: z
    .record(z.string(), wantedValue)
    .optional()
    .describe(
      'What its parameters must be: a value, one of a list, or within {from, to}. "{operation}" stands for any of the target\'s operations.',
    ),
  at: place,
  about,
  ...tests,
});

const logCondition = z.strictObject({
  log: z
    .string()
    .refine(compiles, 'not a valid regular expression')
    .describe(
      "A regular expression; {operation} stands for any of the target's operations. The value is lines a minute.",
    ),
  at: place,
  about,
  ...tests,
});

const callMeasure = z.enum([
  'duration_p90_ms',
  'network_p25_ms',
  'network_p90_ms',
  'clock_offset_ms',
  'error_share',
  'unanswered_share',
  'misread_share',
  'retry_share',
  'per_request',
]);
export type CallMeasure = z.infer<typeof callMeasure>;

const callsCondition = z.strictObject({
  calls: z
    .enum(['in', 'out'])
    .describe("Traced calls into or out of the target: with the route's peer, or else on any one link."),
  measure: callMeasure.describe('What is measured on them.'),
  code: z.string().optional().describe('For error_share: the gRPC status to count.'),
  ...tests,
});

const changeCondition = z.strictObject({
  change: changeKind.describe('A change of this kind at the target, in the half minute before the onset.'),
});

export const conditionSchema = z
  .union([metricCondition, eventCondition, logCondition, callsCondition, changeCondition])
  .refine(
    (condition) => ['change', 'event', 'log', ...TEST_NAMES].some((name) => name in condition),
    `a condition needs a test: ${TEST_NAMES.join(', ')}`,
  );
export type Condition = z.infer<typeof conditionSchema>;
export type MetricCondition = z.infer<typeof metricCondition>;
export type EventCondition = z.infer<typeof eventCondition>;
export type LogCondition = z.infer<typeof logCondition>;
export type CallsCondition = z.infer<typeof callsCondition>;

/** In a `log` pattern or an event's parameter, any of the target's operations. */
export const ANY_OPERATION = '{operation}';

/** A target's operations are learnt from spans, so a condition that stands for them reads spans too. */
export function readsSpans(condition: Condition): boolean {
  if ('event' in condition)
    return Object.values(condition.with ?? {})
      .flat()
      .includes(ANY_OPERATION);
  return 'calls' in condition || ('log' in condition && condition.log.includes(ANY_OPERATION));
}

function namesPeer(condition: Condition): boolean {
  return ('at' in condition && condition.at === 'peer') || ('about' in condition && condition.about === 'peer');
}

export const routeSchema = z
  .strictObject({
    via: z.string().min(1).describe("The route's name, such as the signal that it relies on."),
    peer: relationSchema
      .optional()
      .describe(`The route must hold for some entity so related to the target. ${RELATIONS_MEAN}`),
    peer_kinds: z.array(systemKind).optional().describe('The kinds that the peer may be.'),
    all: z.array(conditionSchema).min(1).describe('Conditions that must hold. A missing signal fails them.'),
    none: z
      .array(conditionSchema)
      .default([])
      .describe('Conditions that rule the fault out. A missing signal rules out nothing.'),
  })
  .refine(
    ({ peer, all, none }) => peer !== undefined || ![...all, ...none].some(namesPeer),
    'a condition names the peer, so the route needs "peer: caller", "callee" or "sibling"',
  );
export type Route = z.infer<typeof routeSchema>;
