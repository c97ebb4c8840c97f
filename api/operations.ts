// The operations as the package exports them: each refuses an option that it does not know.

import { audit as auditUnchecked } from './audit.js';
import { checked } from './check-options.js';
import { checkSystem as checkSystemUnchecked } from './check-system.js';
import { compare as compareUnchecked } from './compare.js';
import { diff as diffUnchecked } from './diff.js';
import { doctor as doctorUnchecked } from './doctor.js';
import { experiment as experimentUnchecked } from './experiment.js';
import { exportCases as exportCasesUnchecked } from './export.js';
import { checkFaults as checkFaultsUnchecked, listFaults as listFaultsUnchecked } from './faults.js';
import { fidelity as fidelityUnchecked } from './fidelity.js';
import { freeze as freezeUnchecked } from './freeze.js';
import { generate as generateUnchecked } from './generate.js';
import { importCases as importCasesUnchecked } from './import.js';
import { inferSystem as inferSystemUnchecked } from './infer.js';
import { calibrateJudge as calibrateJudgeUnchecked, judge as judgeUnchecked } from './judge.js';
import { leaderboard as leaderboardUnchecked } from './leaderboard.js';
import { pack as packUnchecked } from './pack.js';
import { plan as planUnchecked } from './plan.js';
import { report as reportUnchecked } from './report.js';
import { rescore as rescoreUnchecked } from './rescore.js';
import { review as reviewUnchecked } from './review.js';
import { revise as reviseUnchecked } from './revise.js';
import { run as runUnchecked } from './run.js';
import { score as scoreUnchecked } from './score.js';
import { verify as verifyUnchecked } from './verify.js';
import { view as viewUnchecked } from './view.js';
import { worker as workerUnchecked } from './worker.js';

const MODEL = { model: true, provider: true, baseUrl: true, apiKeyEnv: true, temperature: true } as const;
const JUDGE = { ...MODEL, workers: true } as const;
const AUDIT = { testbed: true, runs: true, agent: true, trainingCases: true, workers: true } as const;
const AGENT = {
  ...MODEL,
  agent: true,
  command: true,
  answers: true,
  diagnose: true,
  name: true,
  agentVersion: true,
  usesCatalog: true,
  agentDir: true,
  mounts: true,
  env: true,
  keep: true,
  keepGoing: true,
  sandbox: true,
  image: true,
  scaffold: true,
  maxReplyTokens: true,
  inputPrice: true,
  outputPrice: true,
  cachedPrice: true,
  budgetUsd: true,
} as const;
const RUN = {
  testbed: true,
  out: true,
  protocol: true,
  seed: true,
  retryGaps: true,
  partition: true,
  limit: true,
  cases: true,
  failedIn: true,
  workers: true,
  redis: true,
  budgetUsd: true,
  budgetTokens: true,
  keepGoing: true,
} as const;

export const audit = checked(auditUnchecked, { ...AUDIT });
export const calibrateJudge = checked(calibrateJudgeUnchecked, { ...JUDGE, graded: true, testbed: true, out: true });
export const checkFaults = checked(checkFaultsUnchecked, {
  faults: true,
  catalog: true,
  system: true,
  targets: true,
  seeds: true,
  seed: true,
  workers: true,
});
export const checkSystem = checked(checkSystemUnchecked, { system: true, catalog: true });
export const compare = checked(compareUnchecked, { a: true, b: true, gate: true, origin: true, testbed: true });
export const diff = checked(diffUnchecked, { old: true, new: true });
export const doctor = checked(doctorUnchecked, { redis: true });
export const experiment = checked(experimentUnchecked, {
  ...RUN,
  reference: AGENT,
  changed: AGENT,
  gate: true,
  origin: true,
});
export const exportCases = checked(exportCasesUnchecked, {
  testbed: true,
  format: true,
  out: true,
  partition: true,
  cases: true,
  testLabels: true,
  endingNow: true,
});
export const fidelity = checked(fidelityUnchecked, {
  out: true,
  faults: true,
  system: true,
  catalog: true,
  seed: true,
  workers: true,
});
export const freeze = checked(freezeUnchecked, {
  ...AUDIT,
  release: true,
  out: true,
  previous: true,
  stewardship: true,
});
export const generate = checked(generateUnchecked, {
  out: true,
  spec: true,
  cases: true,
  seed: true,
  runtime: true,
  catalog: true,
  systems: true,
  faults: true,
  workers: true,
  redis: true,
});
export const importCases = checked(importCasesUnchecked, {
  path: true,
  format: true,
  out: true,
  partition: true,
  timeZone: true,
  seed: true,
  replace: true,
  maxFileMb: true,
});
export const inferSystem = checked(inferSystemUnchecked, { traces: true, out: true, id: true, requestsPerS: true });
export const judge = checked(judgeUnchecked, { ...JUDGE, run: true, testbed: true, origin: true, calibration: true });
export const leaderboard = checked(leaderboardUnchecked, {
  runs: true,
  testbed: true,
  origin: true,
  model: true,
  scaffold: true,
});
export const listFaults = checked(listFaultsUnchecked, { catalog: true });
export const pack = checked(packUnchecked, { release: true, out: true, references: true, workers: true });
export const plan = checked(planUnchecked, {
  runs: true,
  testbed: true,
  width: true,
  gap: true,
  margin: true,
  origin: true,
});
export const report = checked(reportUnchecked, { runs: true, out: true, testbed: true, reveal: true });
export const rescore = checked(rescoreUnchecked, { run: true, testbed: true, out: true, from: true });
export const review = checked(reviewUnchecked, { testbed: true, verdicts: true, sheet: true });
export const revise = checked(reviseUnchecked, { release: true, changes: true, out: true, workers: true });
export const run = checked(runUnchecked, { ...RUN, ...AGENT });
export const score = checked(scoreUnchecked, { run: true, testbed: true, origin: true, citations: true });
export const verify = checked(verifyUnchecked, { release: true, reproduce: true, workers: true });
export const view = checked(viewUnchecked, { testbed: true, runs: true, port: true, reveal: true });
export const worker = checked(workerUnchecked, {
  redis: true,
  workers: true,
  catalog: true,
  allowCommands: true,
  allowBaseUrls: true,
});
