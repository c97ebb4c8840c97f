import { z } from 'zod';
import { unknownName } from '../contract/errors.js';
import type { Fault } from '../contract/fault.js';
import { ALL_METRIC_NAMES } from '../contract/platform-metrics.js';
import { type Condition, type EventCondition, isRange, type MetricCondition } from '../contract/signature.js';
import type { KeyPath, YamlFile } from '../contract/yaml-file.js';
import { type Additions, eventSchemasOf } from '../simulator/added/additions.js';
import { EVENTS, paramsOf, picksWording } from '../simulator/events.js';

/** Refuses a condition that would hold always, or never. */
export function checkConditions({ preconditions, signature }: Fault, file: YamlFile, additions?: Additions): void {
  const events = { ...EVENTS, ...eventSchemasOf(additions) };
  const columns = [...ALL_METRIC_NAMES, ...Object.keys(additions?.metrics ?? {})];
  const check = (conditions: Condition[], at: KeyPath) =>
    conditions.forEach((condition, i) => {
      if ('metric' in condition) checkColumns(condition, columns, [...at, i], file);
      if ('event' in condition) checkEvent(condition, events, [...at, i], file);
      else checkShare(condition, [...at, i], file);
    });
  check(preconditions, ['preconditions']);
  signature.forEach(({ all, none }, i) => {
    check(all, ['signature', i, 'all']);
    check(none, ['signature', i, 'none']);
  });
}

function checkColumns(condition: MetricCondition, columns: string[], at: KeyPath, file: YamlFile): void {
  for (const key of ['metric', 'per'] as const) {
    const name = condition[key];
    if (name !== undefined && !columns.includes(name))
      throw file.error([...at, key], unknownName('metric', name, columns));
  }
}

function shareMeasuredBy(condition: Condition): string | undefined {
  if ('calls' in condition) return condition.measure.endsWith('_share') ? condition.measure : undefined;
  return 'metric' in condition && !condition.per && condition.metric.endsWith('_ratio') ? condition.metric : undefined;
}

function checkShare(condition: Condition, at: KeyPath, file: YamlFile): void {
  const share = shareMeasuredBy(condition);
  if (!share || 'change' in condition) return;
  for (const test of ['above', 'below', 'rises_by', 'falls_by'] as const) {
    const value = condition[test] ?? 0;
    if (value > 1)
      throw file.error([...at, test], `${share} is from 0 to 1, and ${test} is ${value}. For 5%, write 0.05.`);
  }
}

function checkEvent(
  { event, with: wanted = {} }: EventCondition,
  events: typeof EVENTS,
  at: KeyPath,
  file: YamlFile,
): void {
  const params = paramsOf(event, events);
  if (!params) throw file.error([...at, 'event'], unknownName('event', event, Object.keys(events)));
  const names = Object.entries(params).flatMap(([name, param]) => (picksWording(param) ? [] : name));
  for (const [name, value] of Object.entries(wanted)) {
    const refuse = (message: string) => file.error([...at, 'with', name], message);
    const param = params[name];
    if (!param || !names.includes(name)) throw refuse(unknownName(`parameter of ${event}`, name, names));
    if (isRange(value)) {
      if (param.type !== 'number') throw refuse(`${name} is not a number, so it has no range.`);
      if ((value.from ?? -Infinity) > (value.to ?? Infinity)) throw refuse('"from" is above "to".');
      continue;
    }
    const wrong = [value].flat().find((each) => !param.safeParse(each).success);
    if (wrong === undefined) continue;
    throw refuse(
      param instanceof z.ZodEnum
        ? unknownName(name, `${wrong}`, param.options.map(String))
        : `${name} is a ${param.type}, and ${JSON.stringify(wrong)} is not.`,
    );
  }
}
