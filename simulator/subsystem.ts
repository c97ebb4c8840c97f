import { z } from 'zod';

/** One thing about an instance that a mechanism or a benign event can change. */
export interface Setting<Schema extends z.ZodType = z.ZodType, InForce = unknown> {
  /** One layer's value. Its default is the healthy one. */
  schema: Schema;
  /** What is in force, given the layers that are not healthy, oldest first. */
  combine(layers: NonNullable<z.output<Schema>>[]): InForce;
}

/** A part of an instance: what can be set on it, and what it can record. Its behaviour stands in the same file. */
export interface Subsystem {
  settings: Record<string, Setting>;
  /** Each event's parameters. A stack turns them into words. */
  events: Record<string, z.ZodObject>;
}

export type SettingsOf<S extends Subsystem> = {
  readonly [Name in keyof S['settings']]: ReturnType<S['settings'][Name]['combine']>;
};

export const share = z.number().min(0).max(1);
export const amount = z.number().min(0);
/** An `operation`, `peer` or `from`. Null means all. */
export const scope = z.string().nullable().default(null);

/** A parameter that is a number from 0 to 1, with which a stack picks among its wordings. */
export const wording = z.number().meta({ picks: true });

export const event = <Shape extends z.ZodRawShape>(meaning: string, params: Shape = {} as Shape) =>
  z.object(params).describe(meaning);

/** The chance that at least one of two independent things happens. */
export const either = (a: number, b: number) => a + b - a * b;

export function setting<Schema extends z.ZodType, InForce>(
  schema: Schema,
  combine: Setting<Schema, InForce>['combine'],
): Setting<Schema, InForce> {
  return { schema, combine };
}

/** Any one layer is enough to switch it. */
export const flag = (healthy: boolean, meaning: string) =>
  setting(z.boolean().default(healthy).describe(meaning), (layers) => layers[0] ?? healthy);

/** Layers add up. */
export const total = (schema: z.ZodNumber, meaning: string) =>
  setting(schema.default(0).describe(meaning), (layers) => layers.reduce((a, b) => a + b, 0));

/** Each layer strikes its share of what the others spare. */
export const portion = (meaning: string) =>
  setting(share.default(0).describe(meaning), (layers) => layers.reduce(either, 0));

/** The lowest layer holds. */
export const limit = (schema: z.ZodNumber, meaning: string) =>
  setting(schema.nullable().default(null).describe(meaning), (layers) => (layers.length ? Math.min(...layers) : null));

/** Every layer stays in force, for its own scope. */
export const rules = <Rule extends z.ZodObject>(rule: Rule, meaning: string) =>
  setting(rule.nullable().default(null).describe(meaning), (layers): readonly z.output<Rule>[] => layers);

/** Whether a rule's `peer`, `from` or `operation` takes in this name. */
export function covers(scope: string | null, name: string): boolean {
  return scope === null || scope === name;
}

/**
 * The share that the rules covering a name strike between them. It is tried against one draw, so a further rule
 * spares nothing that the others struck.
 */
export function struckShare<Key extends string>(
  layers: readonly (Record<Key, string | null> & { share: number })[],
  key: Key,
  name: string,
): number {
  let struck = 0;
  if (layers.length === 0) return struck;
  for (const rule of layers) if (covers(rule[key], name)) struck = either(struck, rule.share);
  return struck;
}
