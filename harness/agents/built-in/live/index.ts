import { floorOf, PLANS, remedy } from './floors.js';
import { responder } from './responder.js';
import type { Responder } from './responding.js';

/** The built-in agents that act, and so need a live run. */
export const RESPONDERS: ReadonlyMap<string, Responder> = new Map([
  ...Object.entries(PLANS).map(([name, plan]) => [name, floorOf(plan)] as const),
  ['responder', responder],
  ['remedy', remedy],
]);
