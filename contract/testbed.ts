import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Benchmark, benchmarkSchema } from './benchmark.js';
import { type CaseRecord, caseRecordSchema, type Rejection, rejectionSchema } from './case-record.js';
import { digestOf } from './digest.js';
import { InputError } from './errors.js';
import { type Evidence, readGzip, readStoredEvidence } from './evidence.js';
import { parseJson, readJson, readJsonLines, readText } from './json-files.js';
import { type IndexRow, indexRowSchema, type Label, labelSchema } from './label.js';
import { type MetricTable, parseMetricsCsv } from './metrics.js';
import { isTooDeep, MOST_LEVELS } from './nesting.js';
import { isPack, UNPACKED_PARTITION } from './pack.js';
import { shellWord } from './shell-word.js';

export const RECORD_FILE = 'record.json';
export const CONTROL_FILE = 'control-metrics.csv.gz';

/** The half of a testbed that can be given away. It has no way to reach the hidden half. */
export class PublicTestbed {
  readonly publicDir: string;
  readonly benchmark: Benchmark;
  /** The cases that are here: in a pack, all but the holdout. */
  readonly index: IndexRow[];
  /** Every case of the release, packed or not. */
  readonly wholeIndex: IndexRow[];
  private readonly contractText: string;

  /** `path` is a testbed, or its `public/` folder under any name. */
  constructor(path: string) {
    this.publicDir = resolve(existsSync(join(path, 'benchmark.json')) ? path : join(path, 'public'));
    if (!existsSync(join(this.publicDir, 'index.jsonl'))) {
      throw new InputError(
        existsSync(join(path, 'hidden'))
          ? `${path}: this testbed is unfinished. Run the command that began it again, and it will resume. If it found no scenario for some cases, add --max-attempts or --allow-missing.`
          : `${path}: not a testbed (it has no public/index.jsonl). Make one with "faultbed generate --out ${shellWord(path)}".`,
      );
    }
    const contractPath = join(this.publicDir, 'benchmark.json');
    this.contractText = readText(contractPath);
    this.benchmark = parseJson(this.contractText, benchmarkSchema, contractPath);
    if (isTooDeep(JSON.parse(this.contractText))) {
      throw new InputError(`${contractPath}: values are nested more than ${MOST_LEVELS} deep.`);
    }
    this.wholeIndex = readJsonLines(join(this.publicDir, 'index.jsonl'), indexRowSchema);
    const packed = isPack(this.publicDir);
    this.index = this.wholeIndex.filter(({ partition }) => !packed || partition !== UNPACKED_PARTITION);
  }

  /** Covers the cases, through their digests, and the contract as stored, which a later default cannot change. */
  get fingerprint(): string {
    return digestOf({ benchmark: JSON.parse(this.contractText), cases: this.wholeIndex });
  }

  caseDir(caseId: string): string {
    return join(this.publicDir, 'cases', caseId);
  }

  evidence(caseId: string): Evidence {
    return readStoredEvidence(this.caseDir(caseId));
  }

  /** The labels that anyone may see: those of the validation and train partitions. */
  validationLabels(): Label[] {
    return readJsonLines(join(this.publicDir, 'validation-labels.jsonl'), labelSchema);
  }
}

/** The half of a testbed that its maintainer keeps. */
export class HiddenTestbed {
  readonly hiddenDir: string;

  constructor(testbed: PublicTestbed) {
    this.hiddenDir = join(testbed.publicDir, '..', 'hidden');
  }

  get present(): boolean {
    return existsSync(join(this.hiddenDir, 'labels.jsonl'));
  }

  labels(): Label[] {
    return readJsonLines(join(this.hiddenDir, 'labels.jsonl'), labelSchema);
  }

  rejections(): Rejection[] {
    return readJsonLines(join(this.hiddenDir, 'rejected.jsonl'), rejectionSchema);
  }

  /** Only a simulated case has a record. */
  record(caseId: string): CaseRecord | undefined {
    const path = join(this.hiddenDir, 'cases', caseId, RECORD_FILE);
    return existsSync(path) ? readJson(path, caseRecordSchema) : undefined;
  }

  /** Only a virtual case has a control. */
  controlMetrics(caseId: string): MetricTable | undefined {
    const path = join(this.hiddenDir, 'cases', caseId, CONTROL_FILE);
    return existsSync(path) ? parseMetricsCsv(readGzip(path).toString(), path) : undefined;
  }
}
