import { z } from 'zod';
import type { MetricNotes } from '../../contract/fields.js';
import type { AddedEvent, AddedSetting, CheckedSubsystem } from './definition.js';

/** A catalog's own subsystems, and what they declare, under the names that all other files use. */
export interface Additions {
  subsystems: Record<string, CheckedSubsystem>;
  settings: Record<string, AddedSetting & Pick<CheckedSubsystem, 'on'>>;
  events: Record<string, AddedEvent>;
  metrics: MetricNotes;
}

/** Of a setting or an event. No built-in setting has a dot in its name. */
export const fullName = (subsystem: string, own: string) => `${subsystem}.${own}`;
export const columnName = (subsystem: string, own: string) => `${subsystem.replaceAll('-', '_')}_${own}`;
export const isAddedSetting = (name: string) => name.includes('.');

export const isRate = (metric: string) => metric.endsWith('_per_s');

export function joinSubsystems(subsystems: Additions['subsystems']): Additions {
  const additions: Additions = { subsystems, settings: {}, events: {}, metrics: {} };
  for (const [name, { on, settings, events, metrics }] of Object.entries(subsystems)) {
    for (const [own, setting] of Object.entries(settings)) additions.settings[fullName(name, own)] = { ...setting, on };
    for (const [own, event] of Object.entries(events)) additions.events[fullName(name, own)] = event;
    for (const [own, note] of Object.entries(metrics)) additions.metrics[columnName(name, own)] = note;
  }
  return additions;
}

/** The added events, in the form of the built-in ones. */
export function eventSchemasOf(additions: Additions | undefined): Record<string, z.ZodObject> {
  const shapeOf = ({ params }: AddedEvent) =>
    Object.fromEntries(Object.entries(params).map(([name, type]) => [name, z[type]()]));
  return Object.fromEntries(
    Object.entries(additions?.events ?? {}).map(([name, event]) => [name, z.object(shapeOf(event))]),
  );
}

/** What a layer may hold besides the built-in settings. Null is healthy. */
export function settingSchemasOf(additions: Additions | undefined): Record<string, z.ZodType> {
  return Object.fromEntries(
    Object.entries(additions?.settings ?? {}).map(([name, { min, max = Number.MAX_VALUE }]) => [
      name,
      z.number().min(min).max(max).nullish(),
    ]),
  );
}

export function valueInForce({ healthy, combine }: AddedSetting, layers: readonly number[] = []): number {
  if (layers.length === 0) return healthy;
  if (combine === 'add') return layers.reduce((a, b) => a + b, healthy);
  if (combine === 'multiply') return layers.reduce((a, b) => a * b, healthy);
  return combine === 'lowest' ? Math.min(...layers) : Math.max(...layers);
}
