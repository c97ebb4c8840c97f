import { unknownName } from '../../contract/errors.js';
import { type Gate, gateSchema } from '../../contract/gate.js';
import type { PublicTestbed } from '../../contract/testbed.js';
import { YamlFile } from '../../contract/yaml-file.js';

/** Reads a gate, or gives the default one. With a testbed, a name that it lacks is refused, since that rule could never fail. */
export function readGate(path: string | undefined, testbed?: PublicTestbed): Gate {
  if (path === undefined) return gateSchema.parse({});
  const file = new YamlFile(path);
  const gate = file.parse(gateSchema);
  if (!testbed) return gate;
  const refuseUnknown = (key: keyof Gate, what: string, names: string[], known: string[]) => {
    const at = names.findIndex((name) => !known.includes(name));
    if (at >= 0) throw file.error([key, at], unknownName(what, names[at] ?? '', known));
  };
  const categories = gate.critical_categories.map(({ category }) => category);
  refuseUnknown('critical_categories', 'category', categories, Object.keys(testbed.benchmark.categories));
  refuseUnknown(
    'critical_cases',
    'case',
    gate.critical_cases,
    testbed.index.map(({ case_id }) => case_id),
  );
  return gate;
}
