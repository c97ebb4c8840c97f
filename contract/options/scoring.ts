import { MODEL_SERVER } from './agent.js';
import { type Declarations, under } from './declaration.js';

export const LABELS = {
  testbed: { help: 'where the labels are, if not at the path that the run recorded', flag: '--testbed <dir>' },
} as const satisfies Declarations;

export const ORIGIN = {
  help: 'the cases to score where a testbed has both kinds (default: simulated)',
  flag: '--origin <origin>',
  type: ['simulated', 'collected'],
} as const;
export const GATE = {
  help: 'the margin, ceilings and critical cases (default: a margin of five points)',
  flag: '--gate <file>',
} as const;

export const SCORE = {
  run: { help: "the run's folder", argument: '<run>', required: true },
  ...LABELS,
  origin: ORIGIN,
  /** Set it to false to skip checking citations, which reads the evidence of every case that has some. */
  citations: {
    help: "skip checking the answers' citations, which reads the evidence",
    flag: '--no-citations',
    type: 'switch',
  },
  replay: {
    help: "take a live run's stored actions again, and fail if any outcome differs",
    flag: '--replay',
    type: 'switch',
  },
  failures: {
    help: 'list each wrong attempt on a platform: what it blamed, and which links of the chain it was shown',
    flag: '--failures',
    type: 'switch',
  },
  reveal: {
    help: 'with --failures, list those on test cases too, which gives their labels away',
    flag: '--reveal',
    type: 'switch',
  },
} as const satisfies Declarations;

export const COMPARE = {
  a: { help: 'the reference run', argument: '<run-a>', required: true },
  b: { help: 'the run under test; the difference is B minus A', argument: '<run-b>', required: true },
  ...LABELS,
  origin: ORIGIN,
  /** A gate file, in YAML or JSON. Without one, the margin is five points and there is no other rule. */
  gate: GATE,
} as const satisfies Declarations;

export const LEADERBOARD = {
  runs: { help: "the runs' folders", argument: '<runs...>', type: 'list', required: true },
  ...LABELS,
  origin: ORIGIN,
  model: { help: 'only the runs of this model, to compare scaffolds', flag: '--model <id>' },
  scaffold: { help: 'only the runs of this scaffold, to compare models', flag: '--scaffold <name>' },
} as const satisfies Declarations;

export const PLAN = {
  runs: { help: 'runs of the validation partition', argument: '<runs...>', type: 'list', required: true },
  ...LABELS,
  origin: ORIGIN,
  ...under('The target, in percentage points (give one):', {
    width: { help: "the interval's full width: 10 is ±5", flag: '--width <points>', type: 'amount' },
    gap: {
      help: 'a true gap between two agents, to be found four times in five',
      flag: '--gap <points>',
      type: 'amount',
    },
    margin: {
      help: "a gate's margin, under which an unchanged agent passes nine times in ten",
      flag: '--margin <points>',
      type: 'amount',
    },
  }),
} as const satisfies Declarations;

export const JUDGE_MODEL = {
  model: {
    help: 'the judge: a model at Anthropic or on an OpenAI-compatible server',
    flag: '--model <id>',
    required: true,
  },
  ...MODEL_SERVER,
  workers: { help: 'requests at once (default: 4)', flag: '--workers <n>', type: 'count' },
} as const satisfies Declarations;

export const JUDGE = {
  run: { help: "the run's folder", argument: '<run>', required: true },
  ...JUDGE_MODEL,
  ...LABELS,
  origin: ORIGIN,
  /** A file that `calibrateJudge` wrote. Without one, the judge is first tried on the built-in fixtures. */
  calibration: {
    help: 'from "judge calibrate --out" (default: calibrate on the built-in fixtures first)',
    flag: '--calibration <file>',
  },
} as const satisfies Declarations;

export const CALIBRATE_JUDGE = {
  ...JUDGE_MODEL,
  graded: {
    help: 'your own graded explanations, as CSV or JSON Lines (default: the built-in fixtures)',
    flag: '--graded <file>',
  },
  testbed: { help: 'the testbed whose cases the graded file names', flag: '--testbed <dir>' },
  out: { help: 'save the result, for "judge --calibration"', flag: '--out <file>' },
} as const satisfies Declarations;

export const MAP_REPORTS = {
  run: { help: "a prose run's folder", argument: '<run>', required: true },
  testbed: { help: 'where the testbed is, if not at the path that the run recorded', flag: '--testbed <dir>' },
  model: { help: "another mapper than the run's, which then maps every report", flag: '--model <id>' },
  provider: MODEL_SERVER.provider,
  baseUrl: MODEL_SERVER.baseUrl,
  apiKeyEnv: MODEL_SERVER.apiKeyEnv,
  again: { help: 'map every report again, and not only those with no mapping', flag: '--again', type: 'switch' },
  corrections: { help: 'CSV or JSON Lines with case_id, repeat and cause_id', flag: '--corrections <file>' },
  workers: JUDGE_MODEL.workers,
} as const satisfies Declarations;

export const CALIBRATE_MAPPER = {
  model: { help: 'the mapper', flag: '--model <id>', required: true },
  provider: MODEL_SERVER.provider,
  baseUrl: MODEL_SERVER.baseUrl,
  apiKeyEnv: MODEL_SERVER.apiKeyEnv,
  workers: JUDGE_MODEL.workers,
} as const satisfies Declarations;
