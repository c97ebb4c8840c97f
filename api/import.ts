import type { ImportOptions, ImportSummary } from '../importer/import-cases.js';

export type { ImportOptions, ImportSummary };

/** Makes a testbed of recorded incidents, or adds them to an unfrozen one. */
export async function importCases(options: ImportOptions): Promise<ImportSummary> {
  return (await import('../importer/import-cases.js')).importCases(options);
}
