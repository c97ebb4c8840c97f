import { InputError } from '../../contract/errors.js';
import type { Mapper } from '../../contract/mapping.js';
import type { OptionsOf } from '../../contract/options/declaration.js';
import type { PROSE } from '../../contract/options/running.js';
import { mapperOf } from './map-report.js';

export function chooseMapper(choice: OptionsOf<typeof PROSE>, prose: boolean | undefined): Mapper | undefined {
  const { mapper: model, mapperProvider: provider, mapperBaseUrl: baseUrl, mapperApiKeyEnv: apiKeyEnv } = choice;
  if (!prose && model) throw new InputError('--mapper applies only to --prose.');
  if (!prose) return undefined;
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
