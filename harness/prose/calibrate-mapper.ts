import { z } from 'zod';
import { FORMAT_VERSION } from '../../contract/format.js';
import { groupBy } from '../../contract/group-by.js';
import { readJson, readJsonLines } from '../../contract/json-files.js';
import type { Mapper, MapperCalibration, Mapping } from '../../contract/mapping.js';
import { packagePath } from '../../contract/package.js';
import type { Supervision } from '../../contract/progress.js';
import { causeId } from '../../contract/task.js';
import { inParallel } from '../judge/in-parallel.js';
import { agreementOf } from '../statistics/agreement.js';
import { mapReport } from './map-report.js';
import type { Menu } from './menu.js';

const LEAST_AGREEMENT = 0.95;

const menuSchema = z.object({
  faults: z.array(z.object({ id: z.string(), description: z.string(), blame: z.string() })),
  entities: z.record(z.string(), z.object({ faults: z.array(z.string()), pods: z.array(z.string()) })),
}) satisfies z.ZodType<Menu>;

const exampleSchema = z.object({ name: z.string(), style: z.string(), report: z.string(), expected: z.string() });

/** Reports about one system, each with the mapping that a model gave it as it wrote it. */
export const builtInReports = () => ({
  menu: readJson(packagePath('catalogs', 'reports', 'menu.json'), menuSchema),
  examples: readJsonLines(packagePath('catalogs', 'reports', 'reports.jsonl'), exampleSchema),
});

/** As a correction is typed. */
function typed(mapping: Mapping | null): string {
  if (!mapping) return 'unmapped';
  const { outcome, entity, fault } = mapping;
  if (outcome === 'off_catalog') return 'off-catalog';
  return entity && fault ? causeId(entity, fault) : (entity ?? outcome);
}

export async function calibrateMapper(
  mapper: Mapper,
  options: Supervision & { workers?: number | undefined },
): Promise<MapperCalibration> {
  const { menu, examples } = builtInReports();
  const rows = examples.map((example) => ({ ...example, found: '' }));
  await inParallel(rows, 'calibrating the mapper', options, async (row) => {
    row.found = typed((await mapReport(row.report, menu, mapper, options.signal)).mapping);
  });
  const agrees = ({ expected, found }: (typeof rows)[number]) => expected === found;
  const { agreement, kappa } = agreementOf(rows.map(({ expected, found }) => [expected, found] as const));
  const styles = Array.from(
    groupBy(rows, ({ style }) => style),
    ([style, own]) => [style, { examples: own.length, agreed: own.filter(agrees).length }],
  );
  return {
    format_version: FORMAT_VERSION,
    mapper,
    source: 'built-in reports (model-labelled)',
    examples: rows.length,
    unmapped: rows.filter(({ found }) => found === 'unmapped').length,
    agreement: agreement ?? 0,
    kappa,
    styles: Object.fromEntries(styles),
    disagreements: rows
      .filter((row) => !agrees(row))
      .map(({ name, expected, found }) => ({ example: name, expected, found })),
    calibrated: (agreement ?? 0) >= LEAST_AGREEMENT,
  };
}
