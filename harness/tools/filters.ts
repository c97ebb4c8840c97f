import { RE2JS } from 're2js';
import { z } from 'zod';
import { InputError, unknownName } from '../../contract/errors.js';
import type { Evidence } from '../../contract/evidence.js';
import { entitiesOf } from '../../contract/relations.js';

const time = z.iso.datetime({ offset: true, error: 'must be a time such as 2026-01-31T09:30:00Z' }).optional();

/** The arguments that every search takes. */
export const scope = {
  component: z.string().optional().describe('Only this component.'),
  from: time.describe('Only from this time (ISO 8601).'),
  to: time.describe('Only up to this time.'),
};
export type Scope = z.output<z.ZodObject<typeof scope>>;

/** Refuses a name that is misspelt, which would otherwise look like a component with nothing to report. */
export function checkComponent(
  { topology }: Evidence,
  component: string | undefined,
  seen: readonly { component: string }[] = [],
): void {
  if (component === undefined || seen.some((item) => item.component === component)) return;
  const names = [...entitiesOf(topology).keys()];
  if (!names.includes(component)) throw new InputError(unknownName('component', component, names));
}

export function timeRange({ from, to }: Omit<Scope, 'component'>): [fromMs: number, toMs: number] {
  const [fromMs, toMs] = [from ? Date.parse(from) : -Infinity, to ? Date.parse(to) : Infinity];
  if (fromMs > toMs) throw new InputError('"from" is later than "to".');
  return [fromMs, toMs];
}

export function inScope<T extends { component: string }>(
  evidence: Evidence,
  items: readonly T[],
  { component, from, to }: Scope,
  timeOf: (item: T) => string,
): T[] {
  checkComponent(evidence, component, items);
  const [fromMs, toMs] = timeRange({ from, to });
  const theirs = items.filter((item) => component === undefined || item.component === component);
  if (!from && !to) return theirs;
  return theirs.filter((item) => {
    const timeMs = Date.parse(timeOf(item));
    return timeMs >= fromMs && timeMs <= toMs;
  });
}

export const pattern = z.string().max(200).optional();

/** Counted repetition can make a short pattern into a large program, and matching takes time in proportion. */
const LARGEST_PROGRAM = 300;

/** RE2 never backtracks, so a match takes time in proportion to the text, whatever the pattern. */
export function matcher(source: string | undefined): (text: string) => boolean {
  if (!source) return () => true;
  let compiled: RE2JS;
  try {
    compiled = RE2JS.compile(source, RE2JS.CASE_INSENSITIVE);
  } catch (error) {
    throw new InputError(`pattern: ${(error as Error).message}. The syntax is RE2: no look-ahead or back-references.`);
  }
  if (compiled.programSize() > LARGEST_PROGRAM)
    throw new InputError('pattern: too complex. Use smaller repeat counts.');
  return (text) => compiled.test(text);
}
