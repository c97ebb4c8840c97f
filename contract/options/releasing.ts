import type { Stewardship } from '../benchmark.js';
import { MODEL_SERVER } from './agent.js';
import { type Declarations, type OptionsOf, shape, under } from './declaration.js';

const AUDITING = {
  runs: {
    help: 'runs of this testbed, to list the cases that every agent fails or passes',
    flag: '--runs <run...>',
    type: 'list',
  },
  agent: { help: 'the built-in agent that is given shuffled evidence (default: investigator)', flag: '--agent <name>' },
  trainingCases: {
    help: 'cases to generate for the learner; 0 for none (default: two for each fault, up to a third of the testbed)',
    flag: '--training-cases <n>',
    type: 'whole',
  },
  workers: { help: 'cases at once (default: one for each core)', flag: '--workers <n>', type: 'count' },
} as const satisfies Declarations;

export const AUDIT = {
  testbed: { help: 'a testbed or a release, with its hidden half', argument: '<testbed>', required: true },
  ...AUDITING,
} as const satisfies Declarations;

const CARD = under("The card (default: the spec's stewardship):", {
  owner: { help: 'who answers for the release', flag: '--owner <name>' },
  review_date: { help: 'when it is next reviewed (default: in a year)', flag: '--review-date <yyyy-mm-dd>' },
  submission_limit: {
    help: 'scored test runs allowed to one agent (default: 3)',
    flag: '--submission-limit <n>',
    type: 'count',
  },
  retirement: { help: 'when the release is to be retired', flag: '--retirement <rule>' },
});

export const FREEZE = {
  testbed: { help: 'the testbed, with its hidden half', argument: '<testbed>', required: true },
  release: { help: 'a semantic version, such as 1.0.0', flag: '--release <version>', required: true },
  out: { help: 'a new folder', flag: '--out <release>', required: true },
  previous: {
    help: 'the release before, whose history is carried on (default: the one revised)',
    flag: '--previous <release>',
  },
  stewardship: { help: "what the card says of the release's upkeep", type: shape<Stewardship>(), flags: CARD },
  ...under('The audit:', AUDITING),
} as const satisfies Declarations;

export const VERIFY = {
  release: { help: 'a release, or an unpacked archive of one', argument: '<release>', required: true },
  reproduce: {
    help: 'also generate each virtual case again from the hidden seed, and compare it',
    flag: '--reproduce',
    type: 'switch',
  },
  workers: { help: 'cases at once (default: one for each core)', flag: '--workers <n>', type: 'count' },
} as const satisfies Declarations;

export const PACK = {
  release: { help: 'a release, with its hidden half', argument: '<release>', required: true },
  /** The archive to write: gzipped, unless its name ends in .tar. */
  out: { help: 'a new .tar.gz or .tar file', flag: '--out <file>', required: true },
  references: {
    help: 'runs whose scores to include (default: run each built-in agent)',
    flag: '--references <run...>',
    type: 'list',
  },
  workers: { help: 'attempts at once (default: one for each core)', flag: '--workers <n>', type: 'count' },
} as const satisfies Declarations;

const PUBLICATION = {
  partitions: {
    help: 'record that it was given out other than by "pack" (repeatable)',
    flag: '--published <partition>',
    type: 'list',
    required: true,
  },
  labels: { help: 'with --published: its labels were given out too', flag: '--with-labels', type: 'switch' },
  note: { help: 'with --published: how, or to whom; the next card repeats it', flag: '--note <text>' },
} as const satisfies Declarations;

export const EXPOSURE = {
  release: { help: 'a release, or an unpacked archive of one', argument: '<release>', required: true },
  models: { help: 'report on this model even if it was never probed (repeatable)', flag: '--model <id>', type: 'list' },
  /** Records that partitions were given out by some means other than `pack`. */
  published: { type: shape<OptionsOf<typeof PUBLICATION>>(), flags: PUBLICATION },
} as const satisfies Declarations;

export const PROBE = {
  release: { help: 'a release, or an unpacked archive of one', argument: '<release>', required: true },
  model: { help: 'a model at Anthropic or on an OpenAI-compatible server', flag: '--model <id>', required: true },
  ...MODEL_SERVER,
  lines: { help: 'log lines to ask for (default: 20)', flag: '--lines <n>', type: 'count' },
} as const satisfies Declarations;
