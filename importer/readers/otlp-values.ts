import { z } from 'zod';
import { BadRow, checked } from '../files/bad-row.js';
import type { Attributes } from '../files/input-file.js';
import { firstOf, flatten, instanceOf } from './conventions.js';

/** OTLP/JSON writes 64-bit integers as strings, and readers must take numbers too. */
export const numeric = z.union([z.string(), z.number()]);
export const list = z.array(z.unknown()).nullish();

const anyValue = z.object({
  stringValue: z.string().optional(),
  boolValue: z.boolean().optional(),
  bytesValue: z.string().optional(),
  intValue: numeric.optional(),
  doubleValue: numeric.optional(),
  arrayValue: z.object({ values: list }).optional(),
  kvlistValue: z.object({ values: list }).optional(),
});
const keyValue = z.object({ key: z.string(), value: z.unknown().optional() });

export function plainValue(raw: unknown): unknown {
  const value = checked(anyValue, raw ?? {});
  if (value.arrayValue) return (value.arrayValue.values ?? []).map(plainValue);
  if (value.kvlistValue) return attributesOf(value.kvlistValue.values);
  const number = value.intValue ?? value.doubleValue;
  if (number === undefined) return value.stringValue ?? value.boolValue ?? value.bytesValue;
  return Math.abs(Number(number)) <= Number.MAX_SAFE_INTEGER ? Number(number) : number;
}

export function attributesOf(pairs: unknown[] | null | undefined): Attributes {
  const attributes: Attributes = {};
  for (const pair of pairs ?? []) {
    const { key, value } = checked(keyValue, pair);
    flatten(plainValue(value), key, attributes);
  }
  return attributes;
}

/** Hex, as OTLP/JSON asks. Generic protobuf tools, and Tempo, write base64. */
export function idOf(id: string | null | undefined): string | undefined {
  if (!id || /^0+$/.test(id)) return undefined;
  return id.endsWith('=') ? Buffer.from(id, 'base64').toString('hex') : id.toLowerCase();
}

/** An enum's number, from the number or from its name. */
export function enumOf(value: string | number | undefined, names: string[]): number {
  if (typeof value !== 'string') return value ?? 0;
  return /^\d+$/.test(value) ? Number(value) : names.findIndex((name) => value.toLowerCase().endsWith(name));
}

export interface Origin {
  component?: string | undefined;
  instance?: string | undefined;
}

/** Whose telemetry this is: by its resource, else by what the incident file says. */
export function originOf(resource: Attributes, given: Origin): { component: string; instance: string | undefined } {
  const component = firstOf(resource, 'service.name') ?? given.component;
  const fallback = firstOf(resource, 'k8s.deployment.name', 'k8s.container.name', 'container.name', 'host.name');
  if (!component && !fallback) throw new BadRow('its resource has no service.name. Give this file a "component"');
  return { component: component ?? fallback ?? '', instance: instanceOf(resource) ?? given.instance };
}
