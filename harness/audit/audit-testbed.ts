import type { AuditCheck, AuditReport, Shortcut } from '../../contract/audit.js';
import { FORMAT_VERSION } from '../../contract/format.js';
import { groupBy } from '../../contract/group-by.js';
import type { Supervision } from '../../contract/progress.js';
import type { AgentChoice } from '../agents/choose-agent.js';
import type { MarkedRun } from '../scoring/marks.js';
import { checkAgentFolder } from './checks/agent-folder.js';
import { checkCoverage, coverageOf } from './checks/coverage.js';
import { checkFiles } from './checks/files.js';
import { checkLeaks } from './checks/leaks.js';
import { checkOpenGenerator, checkOpenLabels, type FreshCases } from './checks/learners.js';
import { checkPartitions } from './checks/partitions.js';
import { checkRuns } from './checks/runs.js';
import { checkScorer } from './checks/scorer.js';
import { checkSecrets } from './checks/secrets.js';
import { checkShortcuts, type Probed } from './checks/shortcuts.js';
import { checkShuffle } from './checks/shuffle.js';
import { notApplicable } from './findings.js';
import type { Pilot } from './pilot.js';
import type { Subject } from './subject.js';

export interface AuditMeans extends Pilot, Supervision {
  /** The good agent of the shuffle. */
  agent: AgentChoice;
  runs: readonly MarkedRun[];
  freshCases: FreshCases;
}

export async function auditTestbed(subject: Subject, means: AuditMeans): Promise<AuditReport> {
  const { testbed } = subject;
  const files = checkFiles(subject);
  const coverage = subject.labels.length > 0 ? coverageOf(subject) : null;
  // The harness stops at a file that it cannot read or a case with no label, and would hide the other findings.
  const ifSound = (check: () => Probed | Promise<Probed>) => () =>
    files.status === 'blocked' ? notApplicable('It can run only once the files are sound.') : check();
  const plan: [id: string, title: string, check: () => Probed | Promise<Probed>][] = [
    ['files', 'Every file fits its schema, and every field is described', () => files],
    ['scorer', 'Known answers get their expected scores', ifSound(() => checkScorer(subject, means))],
    ['partitions', 'No family or duplicate crosses partitions', () => checkPartitions(subject)],
    [
      'coverage',
      'Every category is in every partition, difficulty and system',
      () => (coverage ? checkCoverage(coverage) : notApplicable('There are no labels to count.')),
    ],
    ['leaks', "No label, seed, onset or injector's word is public", () => checkLeaks(subject)],
    [
      'agent-folder',
      "An agent's folder holds only the evidence files",
      ifSound(() => checkAgentFolder(subject, means)),
    ],
    ['shortcuts', 'No shortcut beats the do-nothing floor', ifSound(() => checkShortcuts(subject))],
    [
      'open-labels',
      'A learner trained on the public labels does not beat the floor',
      ifSound(() => checkOpenLabels(subject)),
    ],
    [
      'open-generator',
      'A learner trained on the open generator does not beat the floor',
      ifSound(() => checkOpenGenerator(subject, means.freshCases)),
    ],
    [
      'shuffle',
      'With shuffled evidence, a good agent falls to the floor',
      ifSound(() => checkShuffle(subject, means.agent, means)),
    ],
    ['runs', 'The cases tell agents apart', () => checkRuns(means.runs)],
    ['secrets', 'The evidence holds no secrets or personal data', () => checkSecrets(subject)],
  ];
  const checks: AuditCheck[] = [];
  const shortcuts: Shortcut[] = [];
  for (const [id, title, check] of plan) {
    means.signal?.throwIfAborted();
    const { shortcuts: tried = [], ...result } = await check();
    checks.push({ id, title, ...result });
    shortcuts.push(...tried);
    means.onProgress?.({ done: checks.length, total: plan.length, what: 'Auditing' });
  }
  const partitions = groupBy(testbed.index, ({ partition }) => partition);
  return {
    format_version: FORMAT_VERSION,
    fingerprint: testbed.fingerprint,
    passed: checks.every(({ status }) => status !== 'blocked'),
    partitions: Object.fromEntries(Array.from(partitions, ([name, rows]) => [name, rows.length])),
    checks,
    coverage,
    shortcuts,
  };
}
