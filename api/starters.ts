import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../contract/errors.js';
import { faultSchema, PLATFORM } from '../contract/fault.js';
import { formatJson, readText } from '../contract/json-files.js';
import { packagePath } from '../contract/package.js';
import { loadCatalog } from '../faults/catalog.js';
import { editorSchemas } from '../generator/authoring/editor-schemas.js';

export interface Written {
  files: string[];
}

const starter = (name: string) => readText(packagePath('catalogs', 'starters', name));

function schemaFiles(dir: string): [string, string][] {
  return Object.entries(editorSchemas()).map(([name, schema]) => [
    join(dir, 'schemas', `${name}.json`),
    formatJson(schema),
  ]);
}

/** Writes all of the files or, if any is there already, none. */
function writeNew(files: [path: string, text: string][]): Written {
  const taken = files.find(([path]) => existsSync(path));
  if (taken)
    throw new InputError(`${taken[0]} is there already, and nothing was written. Choose another name or folder.`);
  for (const [path, text] of files) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: 'wx' });
  }
  return { files: files.map(([path]) => path) };
}

/** Starts a catalog folder with a working system, fault and spec, and JSON Schemas for editors. */
export function initCatalog(dir: string): Written {
  return writeNew([
    [join(dir, 'systems', 'library.yaml'), starter('system.yaml')],
    [join(dir, 'faults', 'slow-provider.yaml'), starter('fault.yaml')],
    [join(dir, 'specs', 'mine.yaml'), starter('spec.yaml')],
    [join(dir, 'systems', 'library-platform.yaml'), starter('platform.yaml')],
    [join(dir, 'specs', 'mine-platform.yaml'), starter('platform-spec.yaml')],
    ...schemaFiles(dir),
  ]);
}

/** Adds a working fault to a catalog folder, to be edited into the one that is wanted. */
export async function newFault(id: string, dir: string): Promise<Written> {
  const checked = faultSchema.shape.id.safeParse(id);
  if (!checked.success) throw new InputError(`"${id}" cannot be a fault's id: ${checked.error.issues[0]?.message}.`);
  const { faults } = await loadCatalog(existsSync(join(dir, 'faults')) ? dir : undefined);
  // A fault bundled after the first release gives way to a user's.
  if (faults.some((fault) => fault.id === id && fault.set !== PLATFORM))
    throw new InputError(`There is already a fault "${id}".`);
  const text = starter('new-fault.yaml').replace('id: slow-broker', `id: ${JSON.stringify(id)}`);
  return writeNew([
    [join(dir, 'faults', `${id}.yaml`), text],
    ...schemaFiles(dir).filter(([path]) => !existsSync(path)),
  ]);
}
