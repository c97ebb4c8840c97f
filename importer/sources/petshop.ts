import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { parse } from 'csv-parse/sync';
import { z } from 'zod';
import { InputError } from '../../contract/errors.js';
import { isFolder } from '../../contract/folders.js';
import { readJson, readText } from '../../contract/json-files.js';
import { NS_PER_S } from '../../contract/nanoseconds.js';
import type { ComponentKind } from '../../contract/telemetry.js';
import { eachRecord, LENIENT_CSV } from '../files/csv.js';
import { DEAF_SINK, InputFile, type Measurements, type Reader } from '../files/input-file.js';
import { measurement } from '../files/numbers.js';
import { pathsIn } from '../files/streams.js';
import { unixTime } from '../files/times.js';
import type { Recording, SourceFormat } from '../source.js';

const HEADER_LINES = 4;
const STEP_S = 300;
const BASELINE_ROWS = 48;
const UNITS: Record<string, string> = { latency: 's', availability: '%', requests: 'count' };
const BASELINE_NOTE =
  'The first four hours of the metrics are a separate, fault-free recording, moved in time to end where the incident’s rows begin.';

const SOURCE = {
  name: 'PetShop',
  credit: 'Recorded and labelled by Hardt et al., CLeaR 2024: amazon-science/petshop-root-cause-analysis.',
  licence: 'CC-BY-4.0',
  labels: 'The component into which the authors injected a fault.',
  reported_at_is_onset: false,
  notes: ['It has metrics and a call graph, but no logs, traces or changes.', BASELINE_NOTE],
};

const targetSchema = z.object({
  target: z.object({ node: z.string(), metric: z.string(), timestamp: z.number().positive() }),
  root_cause: z.object({ node: z.string() }),
});

const KINDS: [ComponentKind, RegExp][] = [
  ['database', /DynamoDB|Database::SQL|PGSQL/],
  ['queue', /SQS/],
  ['client', /_client$/],
  ['service', /ECS|Lambda|^PetSite$/],
];

function readGraph(path: string): Recording['topology'] {
  const [header = [], ...rows] = parse(readText(path), { ...LENIENT_CSV, skip_empty_lines: true });
  const kindOf = (name: string) => KINDS.find(([, pattern]) => pattern.test(name))?.[0] ?? 'unknown';
  return {
    components: header.slice(1).map((name) => ({ name, kind: kindOf(name) })),
    calls: rows.flatMap(([from = '', ...cells]) =>
      cells.flatMap((cell, i) => (Number(cell) ? [{ from, to: header[i + 1] ?? '' }] : [])),
    ),
  };
}

interface Table {
  /** Each column's component, metric and statistic. */
  header: string[][];
  rows: { line: number; cells: string[] }[];
}

/** The header and the last rows of a file. */
async function readTable(file: InputFile, maxRows = Infinity): Promise<Table> {
  const table: Table = { header: [], rows: [] };
  await eachRecord(file, (cells, line) => {
    if (table.header.length < HEADER_LINES) table.header.push(cells);
    else if (table.rows.push({ line, cells }) > maxRows) table.rows.shift();
  });
  if (timesOf(table).length === 0)
    throw new InputError(`${file.path}: no row of metrics follows its ${HEADER_LINES} header lines.`);
  return table;
}

function timesOf({ rows }: Table): number[] {
  return rows.map(({ cells }) => Number(cells[0])).filter((seconds) => seconds > 0);
}

function pour({ header, rows }: Table, file: InputFile, shiftS = 0): void {
  const [components = [], metrics = [], statistics = []] = header;
  const columns = metrics.map((metric, i) => `${metric}_${statistics[i]}`.toLowerCase());
  for (const [i, metric] of metrics.entries()) {
    file.describeMetric(
      columns[i] ?? '',
      UNITS[metric] ?? 'not stated',
      `${statistics[i]} of ${metric}, over five minutes.`,
    );
  }
  for (const { line, cells } of rows) {
    file.row(line, () => {
      const timeNs = unixTime(cells[0], NS_PER_S) + BigInt(Math.round(shiftS)) * NS_PER_S;
      const byComponent = new Map<string, Measurements>();
      for (const [i, component] of [...components.entries()].slice(1)) {
        file.row(`${line} (column ${i + 1})`, () => {
          const value = measurement(cells[i]);
          if (value !== null)
            byComponent.set(component, [...(byComponent.get(component) ?? []), [columns[i] ?? '', value]]);
        });
      }
      for (const [component, values] of byComponent) file.metrics(timeNs, component, component, values);
    });
  }
}

/** An incident's file, and then the baseline, moved to end a step before it. Every incident shares the baseline. */
function filesOf(dir: string, baseline: (Table & { path: string }) | undefined): Recording['files'] {
  let firstS = 0;
  const readIncident: Reader = async (file) => {
    const table = await readTable(file);
    firstS = timesOf(table).reduce((a, b) => Math.min(a, b));
    pour(table, file);
  };
  const incident = { path: join(dir, 'metrics.csv'), read: readIncident };
  if (!baseline) return [incident];
  const readBaseline: Reader = async (file) => pour(baseline, file, firstS - STEP_S - Math.max(...timesOf(baseline)));
  return [incident, { path: baseline.path, read: readBaseline }];
}

export const petshop: SourceFormat = async (path) => {
  const issues = ['train', 'test'].flatMap((half) =>
    pathsIn(join(path, half))
      .filter(isFolder)
      .map((dir) => ({ half, dir })),
  );
  if (issues.length === 0 || !existsSync(join(path, 'graph.csv'))) {
    const inside = pathsIn(path).find((dir) => existsSync(join(dir, 'graph.csv')));
    const remedy = inside ? `Try ${inside}` : 'It needs graph.csv, and issues under train/ or test/.';
    throw new InputError(`${path}: not a PetShop scenario folder. ${remedy}`);
  }
  const topology = readGraph(join(path, 'graph.csv'));
  const components = topology?.components?.map(({ name }) => name) ?? [];
  const baselinePath = join(path, 'noissue', 'metrics.csv');
  const baseline = existsSync(baselinePath)
    ? { path: baselinePath, ...(await readTable(new InputFile(baselinePath, DEAF_SINK, () => {}), BASELINE_ROWS)) }
    : undefined;
  const labelled = issues.map((issue) => ({ ...issue, ...readJson(join(issue.dir, 'target.json'), targetSchema) }));
  const causes = [...components, ...labelled.map(({ root_cause }) => root_cause.node)];
  const source = baseline ? SOURCE : { ...SOURCE, notes: SOURCE.notes.filter((note) => note !== BASELINE_NOTE) };
  return labelled.map(({ half, dir, target, root_cause }) => {
    const facts = {
      name: `${basename(resolve(path))}/${half}/${basename(dir)}`,
      system: 'petshop',
      reportedAtNs: unixTime(target.timestamp, NS_PER_S),
      causeId: root_cause.node,
      category: target.metric,
      family: `petshop/${root_cause.node}/${target.metric}`,
      partition: half === 'train' ? ('validation' as const) : ('test' as const),
      allowedCauses: () => causes,
      faults: [],
      notes: [`The report was about the ${target.metric} of ${target.node}.`, ...(baseline ? [BASELINE_NOTE] : [])],
      established: { by: 'Hardt et al.', how: 'They injected the fault.' },
    };
    return { cases: [facts], files: filesOf(dir, baseline), topology, source, isLabelledByTime: true };
  });
};
