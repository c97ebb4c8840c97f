import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parquetWriteFile } from 'hyparquet-writer';
import { stringify } from 'yaml';
import { EVIDENCE_FILES, readStoredFile } from '../contract/evidence.js';
import type { Partition } from '../contract/label.js';
import type { PublicTestbed } from '../contract/testbed.js';
import { creditLines } from './credits.js';
import type { ChosenCase, ExportFormat } from './selection.js';

/** A shard is in memory until it is written. */
const SHARD_CHARACTERS = 64 * 1024 * 1024;
const LABEL_COLUMNS = [
  'cause_id',
  'component',
  'fault',
  'category',
  'family',
  'origin',
  'difficulty',
  'system',
] as const;
/** The Hub takes only the licence ids that it lists. */
const HUB_LICENCES =
  /^(?:mit|apache-2\.0|bsd-[23]-clause|cc0-1\.0|cc-by(?:-nc)?(?:-sa|-nd)?-4\.0|odbl|odc-by|unlicense)$/;

type Row = Record<string, string | boolean | null>;

function rowOf(testbed: PublicTestbed, { id, label }: ChosenCase): Row {
  return {
    case_id: id,
    ...Object.fromEntries(LABEL_COLUMNS.map((name) => [name, label?.[name] ?? null])),
    accepted: label ? JSON.stringify(label.accepted ?? []) : null,
    unresolved: label ? label.unresolved === true : null,
    ...Object.fromEntries(
      EVIDENCE_FILES.map((file) => [file.split('.')[0], readStoredFile(testbed.caseDir(id), file).toString()]),
    ),
  };
}

function writeShard(filename: string, rows: Row[]): void {
  const columnData = Object.keys(rows[0] ?? {}).map((name) => ({
    name,
    data: rows.map((row) => row[name]),
    type: name === 'unresolved' ? ('BOOLEAN' as const) : ('STRING' as const),
  }));
  parquetWriteFile({ filename, columnData, rowGroupSize: 8, statistics: false });
}

/** Keeps a maintainer's words from being read as markup. */
function asText(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*[\]<>|&]|^[#+-]/g, '\\$&');
}

function card(testbed: PublicTestbed, splits: Map<Partition, { cases: number; labelled: number }>): string {
  const { name, licence, purpose, population, exclusions, task, metric } = testbed.benchmark;
  const known = HUB_LICENCES.test(licence.toLowerCase());
  const header = {
    pretty_name: name,
    license: known ? licence.toLowerCase() : 'other',
    tags: ['root-cause-analysis', 'microservices', 'observability'],
    configs: [
      {
        config_name: 'default',
        data_files: [...splits.keys()].map((split) => ({ split, path: `data/${split}-*.parquet` })),
      },
    ],
  };
  const blocks = [
    `---\n${stringify(header)}---`,
    `# ${asText(name)}`,
    asText(`${task} ${purpose}`),
    '## Cases',
    asText(population),
    exclusions.map((text) => `- ${asText(text)}`).join('\n'),
    'Simulated incidents do not establish skill in production. The labels of collected ones are their source’s, and Faultbed did not verify them.',
    [
      '| Split | Cases | With a label |',
      '|---|---|---|',
      ...[...splits].map(([split, n]) => `| ${split} | ${n.cases} | ${n.labelled} |`),
    ].join('\n'),
    '## Columns',
    [
      '| Column | Content |',
      '|---|---|',
      '| `case_id` | An opaque id. |',
      '| `task`, `topology` | JSON. `task` holds the prompt, the allowed causes and the meaning of every field. |',
      '| `metrics` | CSV. |',
      '| `logs`, `traces`, `changes` | JSON Lines. |',
      `| ${LABEL_COLUMNS.map((column) => `\`${column}\``).join(', ')} | The label, or null where it is withheld. Never show these to an agent. |`,
      '| `accepted` | A JSON list of other causes that count as right. |',
      '| `unresolved` | True where reviewers disagree. Leave such a case out of a score. |',
    ].join('\n'),
    '## Scoring',
    `${asText(metric.definition)} To score a split whose labels are withheld, send a CSV of \`case_id,cause_id\` to the testbed's maintainer, who runs \`faultbed run --answers\`.`,
    '## Origin and licence',
    ...creditLines(testbed).map(asText),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

export const huggingface: ExportFormat = {
  async write({ testbed, dir, cases }) {
    mkdirSync(join(dir, 'data'));
    const splits = new Map<Partition, { cases: number; labelled: number; shards: number; rows: Row[]; size: number }>();
    const flush = (partition: Partition) => {
      const split = splits.get(partition);
      if (!split?.rows.length) return;
      writeShard(
        join(dir, 'data', `${partition}-${String(split.shards++).padStart(5, '0')}.parquet`),
        split.rows.splice(0),
      );
      split.size = 0;
    };
    for await (const item of cases) {
      const split = splits.get(item.partition) ?? { cases: 0, labelled: 0, shards: 0, rows: [], size: 0 };
      splits.set(item.partition, split);
      const row = rowOf(testbed, item);
      split.rows.push(row);
      split.cases++;
      if (item.label) split.labelled++;
      split.size += Object.values(row).reduce((sum, cell) => sum + String(cell).length, 0);
      if (split.size > SHARD_CHARACTERS) flush(item.partition);
    }
    for (const partition of splits.keys()) flush(partition);
    writeFileSync(join(dir, 'README.md'), card(testbed, splits));
    return ['Load it with datasets.load_dataset(FOLDER).'];
  },
};
