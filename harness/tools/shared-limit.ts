import { statSync } from 'node:fs';

/** In a run that serves its case, this file beside the tools' log has a byte for each query, so that both share one limit. */
export const queriesFileOf = (toolLog: string) => `${toolLog}.queries`;

export const queriesMade = (toolLog: string) => statSync(queriesFileOf(toolLog), { throwIfNoEntry: false })?.size ?? 0;
