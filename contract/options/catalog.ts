import type { Declarations } from './declaration.js';

export const LIST_FAULTS = {
  catalog: { help: 'also list those of your catalog folder', flag: '--catalog <dir>' },
} as const satisfies Declarations;

export const CHECK_FAULTS = {
  faults: { help: 'the faults to try (default: all)', argument: '[ids...]', type: 'list' },
  catalog: { help: 'a folder of your own faults, systems and mechanisms', flag: '--catalog <dir>' },
  system: {
    help: 'the system to try them on; if left out, a fault with no target in shop is tried elsewhere (default: shop)',
    flag: '--system <id>',
  },
  targets: { help: 'the most targets for each fault (default: 3)', flag: '--targets <n>', type: 'count' },
  seeds: {
    help: 'scenarios for each target: easy, medium and hard in turn (default: 3)',
    flag: '--seeds <n>',
    type: 'count',
  },
  seed: { help: 'gives other scenarios', flag: '--seed <text>' },
  runtime: {
    help: 'what runs the scenarios; containers take real time, and have no control',
    flag: '--runtime <name>',
    type: ['virtual', 'docker'],
    preset: 'virtual',
  },
  workers: { help: 'scenarios run at once (default: one for each core)', flag: '--workers <n>', type: 'count' },
} as const satisfies Declarations;

export const CHECK_SYSTEM = {
  system: { help: "a system's id or YAML file", argument: '[system]', required: true, preset: 'shop' },
  catalog: { help: 'a folder of your own systems and faults', flag: '--catalog <dir>' },
} as const satisfies Declarations;

export const INFER = {
  traces: {
    help: "OTLP/JSON, Jaeger JSON, or Nezha's or RCAEval's trace CSV; files or folders",
    argument: '<traces...>',
    type: 'list',
    required: true,
  },
  /** The YAML file to write. It must not exist. */
  out: { help: 'the YAML file to write', flag: '--out <file>', required: true },
  id: { help: "the system's id (default: the file's name)", flag: '--id <name>' },
  requestsPerS: {
    help: "the load to size it for (default: the traces' own, and at least 12)",
    flag: '--requests-per-s <rate>',
    type: 'amount',
  },
  platform: { help: 'give the system a platform, with nodes, probes and rollouts', flag: '--platform', type: 'switch' },
} as const satisfies Declarations;
