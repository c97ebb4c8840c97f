import { PARTITIONS } from './choices.js';
import { type Declarations, type OptionsOf, shape } from './declaration.js';
import { TRAINING_EXPORT } from './training.js';

export const IMPORT = {
  path: { help: "an incident's YAML file, or the folder of a public set", argument: '<path>', required: true },
  format: {
    help: 'what is at the path',
    flag: '--format <name>',
    type: ['petshop', 'nezha', 'rcaeval', 'incident'],
    required: true,
  },
  out: { help: 'a new folder, or an unfrozen testbed', flag: '--out <testbed>', required: true },
  partition: { help: 'put every new case in one partition', flag: '--partition <name>', type: PARTITIONS },
  timeZone: { help: 'the zone of times that state none, such as UTC or Europe/Berlin', flag: '--time-zone <zone>' },
  encoding: { help: 'the encoding of text that is not UTF-8, such as windows-1252', flag: '--encoding <name>' },
  dryRun: { help: 'read everything and say what was understood, but write nothing', flag: '--dry-run', type: 'switch' },
  moveTimes: {
    help: "move each case by a secret amount of time, so that a public set's labels cannot be looked up",
    flag: '--move-times',
    type: 'switch',
  },
  seed: { help: 'make ids and the split repeatable (default: random)', flag: '--seed <secret>' },
  replace: { help: 'replace a case that was imported before and has changed', flag: '--replace', type: 'switch' },
  maxFileMb: {
    help: "sample a case's logs or traces if they are larger (default: 500)",
    flag: '--max-file-mb <size>',
    type: 'amount',
  },
} as const satisfies Declarations;

export const EXPORT = {
  testbed: { help: 'a testbed or a release', argument: '<testbed>', required: true },
  format: {
    help: 'the tool to write for',
    flag: '--format <name>',
    type: ['rcaeval', 'otlp', 'inspect', 'huggingface', 'harbor', 'chat'],
    required: true,
  },
  out: { help: 'a new or empty folder', flag: '--out <dir>', required: true },
  partition: {
    help: 'only this partition (default: all but the holdout)',
    flag: '--partition <name>',
    type: PARTITIONS,
  },
  cases: { help: 'only this case; may be repeated', flag: '--case <id>', type: 'list' },
  /** Whether the labels of test and holdout cases may leave the testbed. */
  testLabels: {
    help: 'include the labels of test cases, which are withheld otherwise',
    flag: '--test-labels',
    type: 'switch',
  },
  /** For `otlp`: moves each case's times so that it ends now, since many back ends refuse old data. */
  endingNow: { help: 'otlp: move the times so that each case ends now', flag: '--ending-now', type: 'switch' },
  ...TRAINING_EXPORT,
} as const satisfies Declarations;

export const VERDICT = {
  case: { help: "the case's id, or its source's name for it", flag: '--case <id>', required: true },
  reviewer: { help: 'whose verdict it is', flag: '--reviewer <name>', required: true },
  cause: { help: 'the cause that they find, or "unsure"', flag: '--cause <id>', required: true },
  accept: {
    help: 'another cause that they would count as right; may be repeated',
    flag: '--accept <id>',
    type: 'list',
  },
  ruling: { help: 'settle the label, over the verdicts so far', flag: '--ruling', type: 'switch' },
  note: { help: 'their reasons', flag: '--note <text>' },
} as const satisfies Declarations;

export const REVIEW = {
  testbed: { help: 'a testbed with collected cases', argument: '<testbed>', required: true },
  verdicts: { help: 'the verdicts to enter', type: shape<OptionsOf<typeof VERDICT>[]>() },
  sheet: {
    help: 'a CSV or JSON Lines file with case_id, reviewer, cause_id, and optionally accepted, ruling, note',
    flag: '--sheet <file>',
  },
} as const satisfies Declarations;
