import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { caseId, formatVersion } from './format.js';
import { readJson } from './json-files.js';
import { partitionSchema } from './label.js';
import type { PublicTestbed } from './testbed.js';

export const AUDIT_FILE = 'audit.json';

const findingSchema = z.object({
  severity: z.enum(['block', 'warn']).describe('A blocking finding stops the testbed from being frozen.'),
  message: z.string().describe('What was found. It tells nothing of any one case, and is published.'),
  details: z.array(z.string()).describe('Examples. They can give labels away, so the public report has none.'),
  cases: z.array(caseId).describe('The cases concerned. The public report has none.'),
});
export type Finding = z.infer<typeof findingSchema>;

const auditCheckSchema = z.object({
  id: z.string().describe("The check's name."),
  title: z.string().describe('What must hold.'),
  status: z.enum(['passed', 'warned', 'blocked', 'not-applicable']),
  summary: z.string().describe('What was examined, or why the check does not apply.'),
  findings: z.array(findingSchema),
});
export type AuditCheck = z.infer<typeof auditCheckSchema>;

const coverageSchema = z.object({
  categories: z.array(z.string()).describe('The rows of every table.'),
  tables: z.array(
    z.object({
      by: z.enum(['partition', 'difficulty', 'system']),
      columns: z.array(z.string()),
      counts: z.array(z.array(z.number().int())).describe('Cases, by category and then by column.'),
    }),
  ),
  gaps: z.array(z.string()).describe('The empty cells, in words.'),
});
export type Coverage = z.infer<typeof coverageSchema>;

const shortcutSchema = z.object({
  id: z.string().describe("The probe's name."),
  title: z.string().describe('How it answers.'),
  reads_evidence: z.boolean(),
  measure: z.enum(['cause', 'category']).describe('What it had to name.'),
  cases: z.number().int().describe('The cases that it was scored on.'),
  accuracy: z.number().describe('The share that it named rightly, weighted like the primary metric.'),
  floor: z.number().describe('The better of chance and always answering none, or the heaviest category.'),
  p_value: z.number().describe('An upper bound on the chance of such a lead over the floor by luck.'),
  beats_floor: z.boolean(),
});
export type Shortcut = z.infer<typeof shortcutSchema>;

const NOTABLE_LEAD = 0.15;

/** "unclear" is a wide lead on too few families to rule out luck. */
export function beatsFloor({ beats_floor, accuracy, floor, measure }: Shortcut): 'yes' | 'unclear' | 'no' {
  if (beats_floor) return 'yes';
  return measure === 'cause' && accuracy - floor >= NOTABLE_LEAD ? 'unclear' : 'no';
}

const auditSchema = z.object({
  format_version: formatVersion,
  fingerprint: z.string().describe('Of the testbed that was audited.'),
  passed: z.boolean().describe('Whether no finding blocks.'),
  partitions: z.partialRecord(partitionSchema, z.number().int()).describe('Cases in each partition.'),
  checks: z.array(auditCheckSchema),
  coverage: coverageSchema.nullable().describe('Null where the labels could not be read.'),
  shortcuts: z.array(shortcutSchema),
});
export type AuditReport = z.infer<typeof auditSchema>;

/** The report without anything that points at a case. */
export function publicAudit(report: AuditReport): AuditReport {
  const checks = report.checks.map((check) => ({
    ...check,
    findings: check.findings.map((finding) => ({ ...finding, details: [], cases: [] })),
  }));
  return { ...report, checks };
}

/** The testbed's latest audit, unless its cases have changed since. Only a `revealing` one can give labels away. */
export function readAudit(testbed: PublicTestbed, { revealing = false } = {}): AuditReport | undefined {
  const path = [join(testbed.publicDir, '..', 'hidden'), testbed.publicDir]
    .map((dir) => join(dir, AUDIT_FILE))
    .find((candidate) => existsSync(candidate));
  const report = path ? readJson(path, auditSchema) : undefined;
  if (report?.fingerprint !== testbed.fingerprint) return undefined;
  return revealing ? report : publicAudit(report);
}
