import type { ExportSummary } from '../../api/export.js';

export function exportText({ out, format, cases, attempts, test_labels, left_out, notes }: ExportSummary): string {
  const rows = attempts === undefined ? '' : `${attempts} ${attempts === 1 ? 'attempt' : 'attempts'} at `;
  return [
    `Wrote ${rows}${cases} ${cases === 1 ? 'case' : 'cases'} to ${out}, as ${format}.`,
    test_labels > 0
      ? `It holds ${test_labels} test ${test_labels === 1 ? 'label' : 'labels'}: keep it from agents, and from anyone whom you will score.`
      : 'It holds no test label.',
    ...left_out.map(({ reason, cases }) => `Left out ${cases}: ${reason}.`),
    ...notes,
  ].join('\n');
}
