// What a built package exports when it runs, and which settings its code reads from the environment.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const LAST = 'no such option';

/** Whether the API's check lets a name by. It stops at the unknown name that follows, so nothing is run. */
async function accepts(operation, [name, inner]) {
  const options = inner ? { [name]: { [inner]: 1 } } : { [name]: ['reference', 'changed'].includes(name) ? {} : 1 };
  const { message } = await operation({ ...options, [LAST]: 1 }).catch((error) => error);
  return message.includes(`unknown option "${LAST}"`);
}

/** `types` are the package's type facts, which name the options to try. */
export async function exportFacts(root, types) {
  const exported = await import(pathToFileURL(join(root, 'dist', 'api', 'index.js')).href);
  const rows = [];
  for (const [name, value] of Object.entries(exported)) {
    const facts = [
      value.prototype instanceof Error ? `is an error named ${new value('').name}` : `is a ${typeof value}`,
    ];
    const typed = name === 'defineAgent' ? [] : new Map(types).get(`type ${name}`);
    const options = typed.flatMap((fact) => fact.match(/^\(0\)\.((?:reference\.|changed\.)?\w+)/)?.[1] ?? []);
    for (const option of new Set(options)) if (await accepts(value, option.split('.'))) facts.push(`accepts ${option}`);
    rows.push([`export ${name}`, facts]);
  }
  return rows;
}

export function settingFacts(root) {
  const files = readdirSync(join(root, 'dist'), { recursive: true }).filter((file) => /^(?!bench).*\.js$/.test(file));
  const read = (file) => readFileSync(join(root, 'dist', file), 'utf8').match(/(?<=process\.env\.)FAULTBED_\w+/g) ?? [];
  return [['environment that Faultbed reads', files.flatMap(read)]];
}
