import type { Coverage } from '../../../contract/audit.js';
import { groupBy } from '../../../contract/group-by.js';
import { difficultySchema, isOpen, type Label, partitionSchema } from '../../../contract/label.js';
import { found, type Outcome, outcome } from '../findings.js';
import type { Subject } from '../subject.js';

/** An agent can tell a system by its topology, so a column for a system with few cases would give their labels away. */
const MIN_CASES_TO_NAME = 8;
/** Open labels can be subtracted from a column, so it is the secret ones that must hide each other. */
const MIN_SECRET_CASES = 5;
const OTHER_SYSTEMS = 'other systems';

/** The systems that get a column of their own. The rest are pooled. */
function namedSystems(labels: readonly Label[]): Set<string> {
  const systems = Array.from(
    groupBy(labels, ({ system }) => system),
    ([name, own]) => ({ name, cases: own.length, secret: own.filter(({ partition }) => !isOpen(partition)).length }),
  ).sort((a, b) => a.secret - b.secret);
  const hides = (secret: number) => secret === 0 || secret >= MIN_SECRET_CASES;
  const named = systems.filter(
    ({ cases, secret }) => systems.length === 1 || (cases >= MIN_CASES_TO_NAME && hides(secret)),
  );
  const pooled = systems.reduce((sum, system) => sum + (named.includes(system) ? 0 : system.secret), 0);
  // A small pool tells as much as a small system, so the next smallest joins it.
  const cover = hides(pooled) ? undefined : named.find(({ secret }) => secret > 0);
  return new Set(named.filter((system) => system !== cover).map(({ name }) => name));
}

export function coverageOf({ testbed, labels }: Subject): Coverage {
  const categories = [...new Set([...Object.keys(testbed.benchmark.categories), ...labels.map((l) => l.category)])];
  const named = namedSystems(labels);
  const systemOf = ({ system }: Label) => (named.has(system) ? system : OTHER_SYSTEMS);
  const table = (
    by: Coverage['tables'][number]['by'],
    columns: string[],
    columnOf: (label: Label) => string | null,
  ) => ({
    by,
    columns,
    counts: categories.map((category) =>
      columns.map(
        (column) => labels.filter((label) => label.category === category && columnOf(label) === column).length,
      ),
    ),
  });
  const partitions = partitionSchema.options.filter((name) => labels.some(({ partition }) => partition === name));
  const difficulties = labels.some(({ difficulty }) => difficulty) ? difficultySchema.options : [];
  const tables = [
    table('partition', partitions, ({ partition }) => partition),
    table('difficulty', difficulties, ({ difficulty }) => difficulty),
    table('system', [...new Set(labels.map(systemOf))].sort(), systemOf),
  ].filter(({ columns }) => columns.length > 0);
  const gaps = tables.flatMap(({ by, columns, counts }) =>
    columns.flatMap((column, j) => {
      const absent = categories.filter((_, i) => counts[i]?.[j] === 0);
      return absent.length > 0 ? [`${by} ${column}: no case of ${absent.join(', ')}`] : [];
    }),
  );
  return { categories, tables, gaps };
}

export function checkCoverage({ categories, gaps }: Coverage): Outcome {
  return outcome(
    `Counted ${categories.length} categories by partition, difficulty and system.`,
    found(
      'warn',
      'The coverage matrix has gaps.',
      gaps.map((detail) => ({ detail })),
    ),
  );
}
