/**
 * By entity, the strength from 0 to 1 of each symptom that it has. A symptom's name means the same in any system, and
 * its first word says where it comes from.
 */
export type Symptoms = Map<string, Map<string, number>>;

/** Gives an entity a symptom. Of several strengths the greatest stays. */
export type Note = (entity: string | undefined, symptom: string, strength?: number) => void;

/** From 0 to 1, which it reaches at `full`. Each doubling adds about as much. */
export const squashed = (amount: number, full: number) => Math.min(1, Math.log1p(amount) / Math.log1p(full));
