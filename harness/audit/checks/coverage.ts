import type { Coverage } from '../../../contract/audit.js';
import { difficultySchema, type Label, partitionSchema } from '../../../contract/label.js';
import { groupBy } from '../../statistics/summaries.js';
import { found, type Outcome, outcome } from '../findings.js';
import type { Subject } from '../subject.js';

/** An agent can tell a system by its topology, so a column for a system with few cases would give their labels away. */
const MIN_CASES_TO_NAME = 8;
const OTHER_SYSTEMS = 'other systems';

export function coverageOf({ testbed, labels }: Subject): Coverage {
  const categories = [...new Set([...Object.keys(testbed.benchmark.categories), ...labels.map((l) => l.category)])];
  const systems = groupBy(labels, ({ system }) => system);
  const systemOf = ({ system }: Label) =>
    systems.size === 1 || (systems.get(system)?.length ?? 0) >= MIN_CASES_TO_NAME ? system : OTHER_SYSTEMS;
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
