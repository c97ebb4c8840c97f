import type { Protocol } from '../benchmark.js';
import type { Supervision } from '../progress.js';
import { AGENT, MODEL_SERVER } from './agent.js';
import { PARTITIONS } from './choices.js';
import { type Declarations, type OptionsOf, shape, under } from './declaration.js';
import { GATE, ORIGIN } from './scoring.js';

export const CASES = under('Cases:', {
  partition: {
    help: 'default: test, or that of the chosen cases',
    flag: '--partition <name>',
    type: [...PARTITIONS, 'all'],
  },
  limit: { help: 'only this many cases, across categories', flag: '--limit <n>', type: 'count' },
  cases: { help: 'only this case (repeatable)', flag: '--case <id>', type: 'list' },
  failedIn: { help: 'only the cases that another run got wrong', flag: '--failed-in <run>' },
  seed: { help: 'orders the attempts, and picks the cases of --limit', flag: '--seed <text>' },
});

const LIMITS = under("Limits of one attempt (default: the testbed's):", {
  repeats: { help: 'attempts at each case', flag: '--repeats <k>', type: 'count' },
  timeout_s: { help: 'wall time', flag: '--timeout <seconds>', type: 'amount' },
  max_tool_calls: { help: 'tool calls', flag: '--max-tool-calls <n>', type: 'count' },
  max_tokens: { help: 'input and output tokens', flag: '--max-tokens <n>', type: 'count' },
  max_cost_usd: { help: 'cost', flag: '--max-cost <usd>', type: 'amount' },
  max_output_bytes: { help: 'output size', flag: '--max-output <bytes>', type: 'count' },
  max_memory_mb: { help: 'memory', flag: '--max-memory <mib>', type: 'count' },
  network: { help: 'cut a sandboxed agent off from the network', flag: '--no-network', type: 'switch' },
});

export const WHOLE_RUN = under('The whole run:', {
  budgetUsd: {
    help: 'begin no attempt once this much is spent, earlier sittings included',
    flag: '--budget <usd>',
    type: 'amount',
  },
  budgetTokens: { help: 'begin no attempt once this many tokens are used', flag: '--budget-tokens <n>', type: 'count' },
  workers: {
    help: 'attempts at once (default: one for each core; 4 for a model)',
    flag: '--workers <n>',
    type: 'count',
  },
  redis: { help: 'hand the attempts to "faultbed worker" processes', flag: '--redis <url>' },
  retryGaps: {
    help: 'try again the attempts that were left as infrastructure gaps',
    flag: '--retry-gaps',
    type: 'switch',
  },
  keepGoing: {
    help: 'go on even if the first three attempts crash, or many are gaps',
    flag: '--keep-going',
    type: 'switch',
  },
});

export const PROSE = under('Reports in prose:', {
  prose: {
    help: 'give the agent the alert and no list of causes, and map its report',
    flag: '--prose',
    type: 'switch',
  },
  mapper: { help: 'the model that maps each report to a cause', flag: '--mapper <model>' },
  mapperProvider: { ...MODEL_SERVER.provider, help: 'as --provider, for it', flag: '--mapper-provider <api>' },
  mapperBaseUrl: {
    help: 'as --base-url, for it',
    flag: '--mapper-base-url <url>',
  },
  mapperApiKeyEnv: { help: 'as --api-key-env, for it', flag: '--mapper-api-key-env <name>' },
});

export const LIVE = under('Live incidents:', {
  live: {
    help: 'let the incident go on, let the agent act, and score the harm avoided',
    flag: '--live',
    type: 'switch',
  },
  actOnce: {
    help: 'with --live: take the actions from the answer (always so with --serve and --answers)',
    flag: '--act-once',
    type: 'switch',
  },
});

export const ATTEMPTS = {
  ...CASES,
  ...LIVE,
  ...PROSE,
  /** Overrides of the testbed's limits. Runs can be compared only under the same protocol. */
  protocol: { type: shape<Partial<Protocol>>(), flags: LIMITS },
  ...WHOLE_RUN,
} as const satisfies Declarations;

export const RUN = {
  testbed: { help: 'a testbed, a release, or the public folder of one', argument: '<testbed>', required: true },
  out: { help: 'the folder for the answers and transcripts', flag: '--out <run>', required: true },
  ...AGENT,
  ...ATTEMPTS,
} as const satisfies Declarations;

/** An agent, with the options of the whole run that bear on how it is started. */
export const AGENT_CHOICE = { ...AGENT, budgetUsd: WHOLE_RUN.budgetUsd, keepGoing: WHOLE_RUN.keepGoing };

const ARM = { type: shape<OptionsOf<typeof AGENT_CHOICE> & Supervision>(), of: AGENT_CHOICE, required: true } as const;

export const EXPERIMENT = {
  testbed: { help: 'a testbed or a release', argument: '<testbed>', required: true },
  out: { help: 'the folder for the two runs, reference/ and changed/', flag: '--out <dir>', required: true },
  gate: GATE,
  origin: { help: ORIGIN.help, type: ORIGIN.type },
  /** An agent, described as for `run`. Its run goes to `out`/reference. */
  reference: ARM,
  /** The agent under test. Its run goes to `out`/changed. */
  changed: ARM,
  ...ATTEMPTS,
} as const satisfies Declarations;

export const MCP = {
  path: { help: "a case's folder or, with --case, a testbed", argument: '[path]', required: true, preset: '.' },
  case: { help: "one of the testbed's cases", flag: '--case <id>' },
  log: { help: 'add each call to this file, as JSON Lines', flag: '--log <file>' },
  maxToolCalls: { help: 'refuse calls beyond this many', flag: '--max-tool-calls <n>', type: 'count' },
} as const satisfies Declarations;

export const SERVE = {
  testbed: { help: 'a testbed, a release, or the public folder of one', argument: '<testbed>', required: true },
  case: { help: 'the case to serve', flag: '--case <id>', required: true },
} as const satisfies Declarations;
