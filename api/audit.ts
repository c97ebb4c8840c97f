import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { AUDIT_FILE, type AuditReport } from '../contract/audit.js';
import { refuseAltered } from '../contract/integrity.js';
import { writeJson } from '../contract/json-files.js';
import { isRelease } from '../contract/manifest.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { AUDIT } from '../contract/options/releasing.js';
import type { Supervision } from '../contract/progress.js';
import { PublicTestbed } from '../contract/testbed.js';
import { builtIn } from '../harness/agents/agent-spec.js';
import { auditTestbed } from '../harness/audit/audit-testbed.js';
import { readSubject } from '../harness/audit/subject.js';
import { newScratch } from '../jobs/scratch.js';
import { openWhole, type WholeTestbed } from '../release/copy-testbed.js';
import { drawTrainingCases } from '../release/fresh-cases.js';
import { concealedWords } from '../release/provenance.js';
import { openMarkedRuns } from './marked-runs.js';

export interface AuditOptions extends OptionsOf<typeof AUDIT>, Supervision {}

export async function withScratch<T>(use: (dir: string) => Promise<T>): Promise<T> {
  const dir = newScratch('faultbed-audit');
  try {
    return await use(dir);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

/** Audits `whole`, which is the testbed of the options or a copy of it, and keeps the report with an unfrozen original. */
export async function auditCopy(whole: WholeTestbed, options: AuditOptions): Promise<AuditReport> {
  const { agent = 'investigator', workers, signal } = options;
  builtIn(agent);
  const original = openWhole(options.testbed);
  const runs = await openMarkedRuns(options.runs ?? [], options);
  const subject = await readSubject(whole.testbed, { ...options, ...concealedWords(whole.hidden) });
  const report = await withScratch((scratchDir) =>
    auditTestbed(subject, {
      ...options,
      scratchDir,
      runs,
      agent: { agent },
      async freshCases() {
        const dir = join(scratchDir, 'fresh');
        const refusal = await drawTrainingCases(whole, dir, options);
        return refusal ?? (await readSubject(new PublicTestbed(dir), { workers, signal })).cases;
      },
    }),
  );
  try {
    if (!isRelease(original.testbed.publicDir)) writeJson(join(original.hidden.hiddenDir, AUDIT_FILE), report);
  } catch (error) {
    options.onNotice?.(`The report could not be kept with the testbed: ${(error as Error).message}`);
  }
  return report;
}

/** Tests the benchmark itself. An unfrozen testbed keeps the report as `hidden/audit.json`. */
export async function audit(options: AuditOptions): Promise<AuditReport> {
  const whole = openWhole(options.testbed);
  refuseAltered(whole.testbed, { hidden: true });
  return auditCopy(whole, options);
}
