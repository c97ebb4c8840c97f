import type { ExportOptions, ExportSummary } from '../exporter/export-cases.js';

export type { ExportOptions, ExportSummary };

/** Writes a testbed's cases in another tool's format. Test labels leave only when they are asked for. */
export async function exportCases(options: ExportOptions): Promise<ExportSummary> {
  return (await import('../exporter/export-cases.js')).exportCases(options);
}
