import { type Declarations, under } from './declaration.js';

export const HOLD_OUT = under('Kept out of training (each may be repeated):', {
  holdOutFaults: { help: 'leave out this fault', flag: '--hold-out-fault <id>', type: 'list' },
  holdOutSystems: {
    help: 'leave out this system, or "generated" for all that are generated',
    flag: '--hold-out-system <id>',
    type: 'list',
  },
  holdOutReleases: {
    help: "leave out every family of this release's test and holdout partitions",
    flag: '--hold-out-release <path>',
    type: 'list',
  },
});

export const REWARD = under('Rewards:', {
  partialCredit: {
    help: 'what the right entity with the wrong fault earns, from 0 to below 1 (default: 0)',
    flag: '--partial-credit <reward>',
    type: 'number',
  },
  callCost: {
    help: 'taken from a reward for each tool call, down to 0 (default: 0)',
    flag: '--call-cost <reward>',
    type: 'number',
  },
});

export const EPISODES = {
  testbed: { help: 'a testbed, a release, or the public folder of one', argument: '[testbed]' },
  live: { help: 'each incident goes on, and the reward is the harm avoided', flag: '--live', type: 'switch' },
  ...under('Where episodes come from:', {
    partition: {
      help: "the testbed's partition (default: train)",
      flag: '--partition <name>',
      type: ['train', 'validation'],
    },
    spec: { help: 'instead of a testbed, draw from this spec without end', flag: '--spec <name|file>' },
    seed: {
      help: "fixes which incident each number is (default: random for a spec, and a testbed's own)",
      flag: '--seed <secret>',
    },
    catalog: { help: 'a folder of your own faults, systems, mechanisms and specs', flag: '--catalog <dir>' },
    ahead: {
      help: 'incidents of the spec to make before they are asked for (default: 8)',
      flag: '--ahead <n>',
      type: 'whole',
    },
    redis: { help: 'have "faultbed worker" processes make them', flag: '--redis <url>' },
  }),
  ...HOLD_OUT,
  holdOutStacks: {
    help: 'with a spec: no component speaks in this stack',
    flag: '--hold-out-stack <id>',
    type: 'list',
    heading: 'Kept out of training (each may be repeated):',
  },
  ...REWARD,
  ...under('Limits of episodes:', {
    maxToolCalls: {
      help: "tool calls in one episode (default: the testbed's or the spec's)",
      flag: '--max-tool-calls <n>',
      type: 'count',
    },
    maxEpisodes: {
      help: 'episodes open at once (default: 128, or 16 that are live)',
      flag: '--max-episodes <n>',
      type: 'count',
    },
    idleTimeoutS: {
      help: 'end an episode that has had no call for this long (default: 600)',
      flag: '--idle-timeout <seconds>',
      type: 'amount',
    },
    workers: {
      help: 'threads that answer calls, and threads that make incidents (default: one of each for each core)',
      flag: '--workers <n>',
      type: 'count',
    },
  }),
} as const satisfies Declarations;

export const EPISODE_SERVER = under('The server of episodes:', {
  host: { help: 'the address to listen on (default: 127.0.0.1)', flag: '--host <address>' },
  port: { help: 'the port (default: any that is free)', flag: '--port <n>', type: 'whole' },
  token: { help: 'what a trainer must send (default: FAULTBED_TOKEN, or else random)', flag: '--token <secret>' },
});

/** What `export` takes for the formats that are trained on. */
export const TRAINING_EXPORT = {
  runs: { help: 'chat: a run on this testbed; may be repeated', flag: '--run <run>', type: 'list' },
  minReward: { help: 'chat: only attempts that earned this or more', flag: '--min-reward <reward>', type: 'number' },
  ...REWARD,
  ...HOLD_OUT,
} as const satisfies Declarations;
