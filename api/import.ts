import type { ImportOptions, ImportSummary } from '../generator/import/import-cases.js';

export type { ImportOptions, ImportSummary };

/** Makes a testbed of recorded incidents, or adds them to an unfrozen one. */
export async function importCases(options: ImportOptions): Promise<ImportSummary> {
  return (await import('../generator/import/import-cases.js')).importCases(options);
}
