import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../contract/errors.js';
import type { Mapper } from '../../contract/mapping.js';
import type { OptionsOf } from '../../contract/options/declaration.js';
import type { PROSE } from '../../contract/options/running.js';
import { type RunRecord, readRun } from '../../contract/run.js';
import { mapperOf } from './map-report.js';

export function chooseMapper(choice: OptionsOf<typeof PROSE>): Mapper {
  const { mapper: model, mapperProvider: provider, mapperBaseUrl: baseUrl, mapperApiKeyEnv: apiKeyEnv } = choice;
  if (!model)
    throw new InputError(
      '--prose needs a model to map the reports to causes. Name one with --mapper and, if you serve it, --mapper-base-url.',
    );
  try {
    return mapperOf({ model, provider, baseUrl, apiKeyEnv });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`--mapper: ${error.message.replace(/--(base-url|api-key-env|provider)/g, '--mapper-$1')}`);
  }
}

/** Whether a folder holds a run with this one's mapper and testbed. */
export function isMappedBy(dir: string, { mapper, testbed }: RunRecord): boolean {
  const begun = existsSync(join(dir, 'run.json')) ? readRun(dir).record : undefined;
  return isDeepStrictEqual(begun?.mapper, mapper) && begun?.testbed.fingerprint === testbed.fingerprint;
}
