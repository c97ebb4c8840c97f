import { z } from 'zod';
import type { Component } from '../../contract/system.js';
import { flag, limit, type SettingsOf } from '../subsystem.js';

/** What a runtime enforces from outside the process. */
export const container = {
  settings: {
    running: flag(true, 'If false, the instance is stopped, and callers are refused.'),
    frozen: flag(false, 'If true, the process is there but runs nothing.'),
    cpuLimitCores: limit(z.number().min(0.001).max(1), "Replaces the component's CPU limit."),
  },
  events: {},
};

export interface Restraints {
  cores: number;
  frozen: boolean;
}

export function restraintsOf({ cpuLimitCores, frozen }: SettingsOf<typeof container>, spec: Component): Restraints {
  return { cores: cpuLimitCores ?? spec.cpu_limit_cores, frozen };
}
