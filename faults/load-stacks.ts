import { join } from 'node:path';
import { unknownName } from '../contract/errors.js';
import { packagePath } from '../contract/package.js';
import { type Stack, stackSchema } from '../contract/stack.js';
import { YamlFile } from '../contract/yaml-file.js';
import { filesIn } from './catalog-files.js';
import { checkStack } from './check-stack.js';

/** A stack with all that it takes from others. */
function joined(own: Stack, parents: Stack[]): Stack {
  const line = [...parents, own];
  const all = <Key extends keyof Stack>(key: Key): Stack[Key] => Object.assign({}, ...line.map((each) => each[key]));
  return {
    ...Object.assign({}, ...line),
    runs: own.runs.length > 0 ? own.runs : (parents.find(({ id }) => id === own.id)?.runs ?? []),
    events: all('events'),
    phrases: all('phrases'),
    served: all('served'),
    called: all('called'),
    labels: all('labels'),
    series: all('series'),
  };
}

/** Reads and checks the stacks in a folder. They may extend one another, and those that are known. */
export function readStacks(dir: string, known: readonly Stack[]): Stack[] {
  const written = new Map<string, { file: YamlFile; stack: Stack }>();
  for (const file of filesIn(dir).map((path) => new YamlFile(path))) {
    const stack = file.parse(stackSchema);
    if (written.has(stack.id)) throw file.error(['id'], `there is already a stack "${stack.id}".`);
    if (known.some(({ id, runs }) => id === stack.id && runs.length === 0))
      throw file.error(
        ['id'],
        `"${stack.id}" is only a base of other stacks. Change one of those, or pick another id.`,
      );
    written.set(stack.id, { file, stack });
  }
  function whole({ file, stack }: { file: YamlFile; stack: Stack }, trail: string[]): Stack {
    const parents = stack.extends.map((id, place) => {
      // A stack that takes the place of a bundled one may extend it.
      const sibling = id === stack.id ? undefined : written.get(id);
      if (sibling && trail.includes(id))
        throw file.error(['extends', place], `"${id}" extends this stack in its turn.`);
      const parent = sibling ? whole(sibling, [...trail, stack.id]) : known.find((each) => each.id === id);
      if (parent) return parent;
      throw file.error(
        ['extends', place],
        unknownName('stack', id, [...known.map((each) => each.id), ...written.keys()]),
      );
    });
    return joined(stack, parents);
  }
  return Array.from(written.values(), (own) => {
    const stack = whole(own, []);
    if (stack.runs.length === 0 && known.some(({ id }) => id === stack.id))
      throw own.file.error(['id'], `to take the place of "${stack.id}", extend it, or say what this stack runs.`);
    checkStack(stack, own.file);
    return stack;
  });
}

let bundled: Stack[] | undefined;

/** The stacks of cases on a platform. A user's own take the place of those with their names. */
export function stacksWith(own: readonly Stack[] = []): Stack[] {
  bundled ??= readStacks(join(packagePath('catalogs', 'stacks'), 'platform'), []);
  return [...bundled.filter(({ id }) => !own.some((stack) => stack.id === id)), ...own];
}
