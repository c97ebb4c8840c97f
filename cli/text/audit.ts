import { type AuditCheck, type AuditReport, beatsFloor, type Coverage, type Shortcut } from '../../contract/audit.js';
import { percent } from '../../contract/percent.js';
import { table } from '../terminal.js';
import { count, paragraphs } from './figures.js';

const MARKS = { passed: 'pass ', warned: 'WARN ', blocked: 'BLOCK', 'not-applicable': 'n/a  ' };
const DETAILS_SHOWN = 6;

function checkText({ status, title, summary, findings }: AuditCheck): string {
  const lines = findings.flatMap(({ severity, message, details }) => [
    `${severity === 'block' ? 'Blocks' : 'Warns'}: ${message}`,
    ...details.slice(0, DETAILS_SHOWN).map((detail) => `  ${detail}`),
    ...(details.length > DETAILS_SHOWN ? ['  … --json lists more'] : []),
  ]);
  const said = status === 'not-applicable' ? `Does not apply. ${summary}` : summary;
  return [`${MARKS[status]}  ${title}`, ...[said, ...lines].map((line) => `       ${line}`)].join('\n');
}

function coverageText({ categories, tables }: Coverage): string {
  const cell = (cases: number) => (cases === 0 ? '-' : cases);
  return table([
    ['Coverage', ...tables.flatMap(({ columns }) => ['|', ...columns])],
    ...categories.map((category, i) => [
      category,
      ...tables.flatMap(({ counts }) => ['|', ...(counts[i] ?? []).map(cell)]),
    ]),
  ]);
}

function shortcutsText(shortcuts: Shortcut[]): string {
  return table([
    ['Shortcut', 'Cases', 'Score', 'Floor', 'Beats it'],
    ...shortcuts.map((it) => [it.title, it.cases, percent(it.accuracy), percent(it.floor), beatsFloor(it)]),
  ]);
}

export function auditText({ passed, checks, coverage, shortcuts }: AuditReport): string {
  const findings = checks.flatMap((check) => check.findings);
  const blocking = findings.filter(({ severity }) => severity === 'block').length;
  const warnings = count(findings.length - blocking, 'warning');
  return paragraphs(
    checks.map(checkText).join('\n'),
    coverage && coverageText(coverage),
    shortcuts.length > 0 && shortcutsText(shortcuts),
    passed
      ? `The audit passed, with ${warnings}.`
      : `The audit failed: ${count(blocking, 'blocking finding')} and ${warnings}.`,
  );
}
