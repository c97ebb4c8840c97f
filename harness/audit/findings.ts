import type { AuditCheck, Finding } from '../../contract/audit.js';

const MAX_DETAILS = 20;

export interface Example {
  caseId?: string | undefined;
  detail: string;
}

/** One finding for all its examples, or none if there are none. The message is published; the examples are not. */
export function found(severity: Finding['severity'], message: string, examples: readonly Example[]): Finding[] {
  if (examples.length === 0) return [];
  const details = examples
    .slice(0, MAX_DETAILS)
    .map(({ caseId, detail }) => (caseId ? `${caseId}: ${detail}` : detail));
  if (examples.length > MAX_DETAILS) details.push(`and ${examples.length - MAX_DETAILS} more`);
  return [{ severity, message, details, cases: [...new Set(examples.flatMap(({ caseId }) => caseId ?? []))] }];
}

export type Outcome = Pick<AuditCheck, 'status' | 'summary' | 'findings'>;

export function outcome(summary: string, ...groups: Finding[][]): Outcome {
  const findings = groups.flat();
  const blocked = findings.some(({ severity }) => severity === 'block');
  return { status: blocked ? 'blocked' : findings.length > 0 ? 'warned' : 'passed', summary, findings };
}

export function notApplicable(reason: string): Outcome {
  return { status: 'not-applicable', summary: reason, findings: [] };
}
