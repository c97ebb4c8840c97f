import { z } from 'zod';
import { chance, Purpose } from '../draws.js';
import type { Process } from '../service/process.js';
import type { Job } from '../service/role.js';
import { event } from '../subsystem.js';

const SAMPLED_SHARE = 0.02;
const PLATFORM_SHARE = 0.1;
const SLOW_US = 1_000_000;

export const access = {
  settings: {},
  events: {
    'request.served': event('A request ended. Every slow one is recorded, and a sample of the rest.', {
      operation: z.string(),
      status: z.string(),
      took_ms: z.number(),
      slow: z.boolean(),
    }),
  },
};

export function recordAccess(process: Process<typeof access>, job: Job, code: string | null, tookUs: number): void {
  const slow = tookUs > SLOW_US;
  if (!slow && !chance(job.span, Purpose.AccessLog, process.system.platform ? PLATFORM_SHARE : SAMPLED_SHARE)) return;
  const { operation, trace } = job.request;
  process.emit('request.served', { operation, status: code ?? 'OK', took_ms: Math.round(tookUs / 1000), slow }, trace);
}
