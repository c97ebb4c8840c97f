import type { ExportOptions, ExportSummary } from '../generator/export/export-cases.js';

export type { ExportOptions, ExportSummary };

/** Writes a testbed's cases in another tool's format. Test labels leave only when they are asked for. */
export async function exportCases(options: ExportOptions): Promise<ExportSummary> {
  return (await import('../generator/export/export-cases.js')).exportCases(options);
}
