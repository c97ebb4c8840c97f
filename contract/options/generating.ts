import type { Declarations } from './declaration.js';

export const GENERATE = {
  out: { help: 'the folder to write', flag: '--out <testbed>', required: true },
  /** A spec's name or path. The default is `demo`. */
  spec: { help: 'demo, standard, smoke, or your own', flag: '--spec <name|file>', preset: 'demo' },
  cases: { help: "how many cases to make, instead of the spec's number", flag: '--cases <n>', type: 'count' },
  seed: {
    help: 'makes the same testbed again; whoever knows it knows the labels (default: random)',
    flag: '--seed <secret>',
  },
  runtime: {
    help: 'what runs the scenarios',
    flag: '--runtime <name>',
    type: ['virtual', 'docker'],
    preset: 'virtual',
  },
  catalog: { help: 'a folder of your own faults, systems, mechanisms and specs', flag: '--catalog <dir>' },
  systems: { help: 'draw only from this system (repeatable)', flag: '--system <id>', type: 'list' },
  faults: { help: 'draw only this fault (repeatable)', flag: '--fault <id>', type: 'list' },
  maxAttempts: {
    help: "scenarios to draw for one case, instead of the spec's number; it can be raised when resuming",
    flag: '--max-attempts <n>',
    type: 'count',
  },
  allowMissing: {
    help: 'finish without the cases for which no scenario passed, and record how many',
    flag: '--allow-missing',
    type: 'switch',
  },
  workers: { help: 'cases made at once (default: one for each core)', flag: '--workers <n>', type: 'count' },
  redis: { help: 'hand the cases to "faultbed worker" processes', flag: '--redis <url>' },
} as const satisfies Declarations;

export const DEMO = {
  spec: { help: 'the spec to generate, by name or path (default: demo)', flag: '--spec <spec>' },
  out: { help: 'the folder for the testbed, the runs and the report (default: out/demo)', flag: '--out <dir>' },
  cases: { help: "how many cases to make, instead of the demo spec's number", flag: '--cases <n>', type: 'count' },
} as const satisfies Declarations;

export const FIDELITY = {
  out: {
    help: 'where results are kept, and resumed from',
    flag: '--out <dir>',
    required: true,
    preset: 'faultbed-fidelity',
  },
  /** The default is every fault that has a target in the system. */
  faults: {
    help: 'compare only this fault (repeatable); each takes three to six minutes',
    flag: '--fault <id>',
    type: 'list',
  },
  system: {
    help: 'the system to run; kiosk suits the faults that need a platform',
    flag: '--system <id>',
    preset: 'shop',
  },
  catalog: { help: 'a folder of your own faults, systems and mechanisms', flag: '--catalog <dir>' },
  seed: { help: 'what the scenarios are drawn from', flag: '--seed <text>', preset: 'fidelity' },
  workers: {
    help: 'scenarios in containers at once (default: half the cores, at least 2)',
    flag: '--workers <n>',
    type: 'count',
  },
} as const satisfies Declarations;
