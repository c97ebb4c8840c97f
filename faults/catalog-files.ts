import { readdirSync } from 'node:fs';
import { extname, join } from 'node:path';
import { InputError } from '../contract/errors.js';
import { isFolder } from '../contract/folders.js';

/** JSON is YAML too. */
const YAML = ['.yaml', '.yml', '.json'];

export function filesIn(dir: string, extensions = YAML): string[] {
  const names = isFolder(dir) ? readdirSync(dir).sort() : [];
  // Notepad adds the ending, and Windows hides it. The file would be passed over in silence.
  const misnamed = names.find((name) => extensions.some((ending) => name.toLowerCase().endsWith(`${ending}.txt`)));
  if (misnamed) throw new InputError(`${join(dir, misnamed)}: take ".txt" off the name, or move the file elsewhere.`);
  return names
    .filter((name) => !name.startsWith('.') && extensions.includes(extname(name).toLowerCase()))
    .map((name) => join(dir, name));
}
