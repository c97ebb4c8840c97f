import { z } from 'zod';
import { type SettingsOf, total } from '../subsystem.js';

export const clock = {
  settings: { clockOffsetMs: total(z.number(), "Added to the instance's clock.") },
  events: {},
};

export function ownTimeUs({ clockOffsetMs }: SettingsOf<typeof clock>, timeUs: number): number {
  return clockOffsetMs === 0 ? timeUs : timeUs + Math.round(1000 * clockOffsetMs);
}
