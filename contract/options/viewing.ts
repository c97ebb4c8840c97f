import type { Declarations } from './declaration.js';

export const SITE = {
  reveal: {
    help: 'include the test labels, and the answers and transcripts that would give them away',
    flag: '--reveal',
    type: 'switch',
  },
} as const satisfies Declarations;

export const REPORT = {
  runs: { help: "the runs' folders, all of one testbed", argument: '<runs...>', type: 'list', required: true },
  out: { help: 'a new or empty folder, or an earlier report to replace', flag: '--out <dir>', required: true },
  testbed: { help: 'where the testbed is, if not at the path that the runs recorded', flag: '--testbed <dir>' },
  ...SITE,
} as const satisfies Declarations;

export const VIEW = {
  testbed: { help: "the testbed's folder", argument: '<testbed>', required: true },
  /** The runs' folders. They may still be going. */
  runs: { help: "the runs' folders", argument: '[runs...]', type: 'list' },
  port: { help: 'the port to listen on (default: any free one)', flag: '--port <number>', type: 'count' },
  ...SITE,
} as const satisfies Declarations;
