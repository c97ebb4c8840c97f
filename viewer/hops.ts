import type { Label } from '../contract/label.js';

/** The distances from the cause to the site that accuracy is shown by. Few cases are further than the last. */
export const HOP_GROUPS = ['0', '1', '2', '3+'];

export function hopGroupOf({ hops }: Pick<Label, 'hops'>): string | undefined {
  return typeof hops === 'number' ? HOP_GROUPS[Math.min(hops, HOP_GROUPS.length - 1)] : undefined;
}
