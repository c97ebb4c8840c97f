import { PARTITIONS } from './choices.js';
import { type Declarations, type OptionsOf, shape, under } from './declaration.js';
import type { RUN } from './running.js';

export const REVISE = {
  release: { help: 'a release, with its hidden half', argument: '<release>', required: true },
  /** A YAML file of what to change, and why. */
  changes: { help: 'what to change, and why', flag: '--changes <file>', required: true },
  out: { help: 'a new folder', flag: '--out <testbed>', required: true },
  workers: { help: 'cases at once (default: one for each core)', flag: '--workers <n>', type: 'count' },
} as const satisfies Declarations;

export const DIFF = {
  old: { help: 'a release or a testbed', argument: '<old>', required: true },
  new: { help: 'a release or a testbed', argument: '<new>', required: true },
} as const satisfies Declarations;

export const RESCORE = {
  run: { help: 'a run of the old release', argument: '<run>', required: true },
  testbed: { help: 'the new release', flag: '--testbed <release>', required: true },
  out: { help: 'a new folder, which "faultbed run" can then finish', flag: '--out <run>', required: true },
  from: { help: 'the old release, if it has moved since the run', flag: '--from <release>' },
} as const satisfies Declarations;

export const SUITE = {
  testbed: {
    help: 'a testbed or a release, with its hidden half; it keeps all its cases',
    argument: '<testbed>',
    required: true,
  },
  runs: {
    help: 'a case is mastered if every attempt of every one of these passed it',
    argument: '<run...>',
    type: 'list',
    required: true,
  },
  out: { help: 'a new folder', flag: '--out <testbed>', required: true },
} as const satisfies Declarations;

export const BRIDGE = {
  old: { help: 'the old release', argument: '<old>', required: true },
  new: { help: 'the new release', argument: '<new>', required: true },
  /** Each as `run` takes it. By default, the built-in agents. */
  agents: { type: shape<Omit<OptionsOf<typeof RUN>, 'testbed' | 'out' | 'partition'>[]>() },
  partition: { help: 'default: test', flag: '--partition <name>', type: PARTITIONS },
  /** Keeps the runs, so that the same call resumes them. It is needed for any agent that is not built in. */
  out: { help: 'keep the runs here; the same command then resumes them', flag: '--out <dir>' },
  workers: { help: 'attempts at once', flag: '--workers <n>', type: 'count' },
} as const satisfies Declarations;

/** The flags from which the command line makes a bridge's `agents`. */
export const BRIDGE_AGENTS = {
  ...under('Reference agents, as for "run" (repeatable; default: the built-in ones):', {
    agent: { help: 'a built-in agent or a module', flag: '--agent <name|file>', type: 'list' },
    command: { help: 'any program', flag: '--command <command>', type: 'list' },
    model: { help: 'a model at Anthropic or on an OpenAI-compatible server', flag: '--model <id>', type: 'list' },
    env: { help: 'an environment variable to pass to programs', flag: '--env <name>', type: 'list' },
    mounts: { help: 'a file or folder to show to programs', flag: '--mount <path>', type: 'list' },
  }),
  ...under('For every model:', {
    baseUrl: { help: 'the server, such as http://localhost:8080/v1', flag: '--base-url <url>' },
    apiKeyEnv: { help: 'the variable with the key', flag: '--api-key-env <name>' },
  }),
};
