import {
  cpSync,
  createWriteStream,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { cacheDir } from '../../../contract/folders.js';
import { readText } from '../../../contract/json-files.js';
import { formatOpenMetrics, holdsTimes, type MetricFamily, parseOpenMetrics } from '../../../contract/series.js';
import { newScratch, removeScratch } from '../../../jobs/scratch.js';
import { inWholeLines } from '../whole-lines.js';
import type { Programs } from './programs.js';

const MOST_CACHED = 400;
/** Every family's headings, with the samples of `up` and of the series whose values are times. */
const DIGEST_FILE = 'digest.om';

const blocksDir = () => cacheDir('prometheus-1');

async function backfill(source: Readable, programs: Programs, scratch: string): Promise<void> {
  const file = join(scratch, 'series.om');
  let digest = '';
  let name = '';
  async function* lessTimes(chunks: AsyncIterable<string>) {
    for await (const lines of inWholeLines(chunks)) {
      for (const part of lines.split(/^(?=# (?:HELP|EOF))/m)) {
        name = part.startsWith('# EOF') ? '' : (/^# HELP (\w+)/.exec(part)?.[1] ?? name);
        // A copy, since a slice would keep its whole chunk alive.
        digest += Buffer.from(holdsTimes(name) || name === 'up' ? part : (/^(#.*\n)*/.exec(part)?.[0] ?? ''));
        if (!holdsTimes(name)) yield part;
      }
    }
  }
  await pipeline(source.setEncoding('utf8'), lessTimes, createWriteStream(file));
  mkdirSync(join(scratch, 'data'));
  await programs.backfill(file, join(scratch, 'data'));
  rmSync(file);
  writeFileSync(join(scratch, 'data', DIGEST_FILE), digest);
}

function keep(data: string, cached: string): void {
  mkdirSync(blocksDir(), { recursive: true, mode: 0o700 });
  const part = newScratch('.blocks.unfinished', blocksDir());
  try {
    cpSync(data, part, { recursive: true });
    renameSync(part, cached);
  } finally {
    removeScratch(part);
  }
  const entries = readdirSync(blocksDir()).map((name) => join(blocksDir(), name));
  const newestFirst = entries.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const old of newestFirst.slice(MOST_CACHED)) removeScratch(old);
}

/**
 * Puts a case's series into `scratch`/data, at their own dates, so that the blocks can be kept for the next time.
 * Gives every family, with only the samples that the front needs.
 */
export async function makeBlocks(
  sha256: string,
  series: () => Readable,
  programs: Programs,
  scratch: string,
): Promise<MetricFamily[]> {
  const [data, cached] = [join(scratch, 'data'), join(blocksDir(), sha256)];
  if (existsSync(join(cached, DIGEST_FILE))) cpSync(cached, data, { recursive: true });
  else await backfill(series(), programs, scratch);
  try {
    if (existsSync(cached)) utimesSync(cached, new Date(), new Date());
    else keep(data, cached);
  } catch {
    // The home folder is read-only, or another attempt kept the same blocks first. Either costs only time.
  }
  return parseOpenMetrics(readText(join(data, DIGEST_FILE)), DIGEST_FILE);
}

/** The series whose values are times, with those values moved. */
export function movedTimes(families: MetricFamily[], movedS: number): MetricFamily[] {
  return families
    .filter(({ name }) => holdsTimes(name))
    .map((family) => ({
      ...family,
      series: family.series.map((one) => ({ ...one, values: one.values.map((value) => value && value + movedS) })),
    }));
}

/** Adds series that are not kept with the rest. */
export async function addSeries(families: MetricFamily[], programs: Programs, scratch: string): Promise<void> {
  if (families.length === 0) return;
  writeFileSync(join(scratch, 'added.om'), formatOpenMetrics(families));
  await programs.backfill(join(scratch, 'added.om'), join(scratch, 'data'));
}
