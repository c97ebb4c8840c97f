import { pathToFileURL } from 'node:url';
import { sha256 } from '../contract/digest.js';
import { InputError } from '../contract/errors.js';
import type { PinnedModule } from '../contract/generation.js';
import { readBytes } from '../contract/json-files.js';

/** The default export of a user's module, if the file is still the one that the catalog read. */
export async function importPinned({ path, sha256: digest }: PinnedModule, what: string): Promise<unknown> {
  if (sha256(readBytes(path)) !== digest)
    throw new InputError(
      `${path}: this ${what} has changed since the catalog was read. Restore it, or generate afresh.`,
    );
  const url = pathToFileURL(path).href;
  const loading = /\.m?ts$/.test(path)
    ? import('tsx/esm/api').then(({ tsImport }) => tsImport(url, import.meta.url))
    : import(`${url}?${digest}`);
  const module = await loading.catch((error: Error) => {
    throw new InputError(`${path}: the ${what} could not be loaded: ${error.message}`);
  });
  // A .ts file outside an ES module package is compiled to CommonJS, which nests its default export.
  return module.default?.default ?? module.default;
}
