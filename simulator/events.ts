import type { z } from 'zod';
import { WHOLE } from './subsystems/index.js';

/** Every event that a subsystem can record, by name. */
export const EVENTS: Record<string, z.ZodObject> = WHOLE.events;

/** Undefined for an event that does not exist. */
export function paramsOf(event: string, events = EVENTS): Record<string, z.ZodType> | undefined {
  return Object.hasOwn(events, event) ? events[event]?.shape : undefined;
}

/** Whether a parameter only picks among a stack's wordings, and so cannot be read back or asked for. */
export const picksWording = (param: z.ZodType) => param.meta()?.picks === true;
