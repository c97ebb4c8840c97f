import { FLOORS, remedy } from './floors.js';
import type { Responder } from './responding.js';

/** The built-in agents that act, and so need a live run. */
export const RESPONDERS: ReadonlyMap<string, Responder> = new Map([...Object.entries(FLOORS), ['remedy', remedy]]);
