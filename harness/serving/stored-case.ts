import { createWriteStream, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, gunzipSync } from 'node:zlib';
import { sha256 } from '../../contract/digest.js';
import {
  type Evidence,
  type EvidenceFile,
  filesOf,
  lazyEvidence,
  type PackedCase,
  STORED_NAMES,
} from '../../contract/evidence.js';
import { formatOpenMetrics } from '../../contract/series.js';
import type { TimeShift } from '../../contract/time-shift.js';
import { summarySeries } from './prometheus/summary-series.js';
import { inWholeLines } from './whole-lines.js';

const CHUNK_BYTES = 1 << 18;

/** A case's stored files, read at its own dates or at others. Its series are too large to hold, and are streamed. */
export class StoredCase {
  readonly evidence: Evidence;

  constructor(private readonly files: PackedCase['files']) {
    this.evidence = lazyEvidence((file) => this.bytesOf(file), '');
  }

  /** Of the files that its series come from. */
  get seriesDigest(): string {
    const { files } = this;
    return sha256(
      files[STORED_NAMES['series.om']] ?? Buffer.concat([this.bytesOf('task.json'), this.bytesOf('metrics.csv')]),
    );
  }

  series(): Readable {
    const zipped = this.files[STORED_NAMES['series.om']];
    if (zipped) return createGunzip({ chunkSize: CHUNK_BYTES }).end(zipped);
    return Readable.from([formatOpenMetrics(summarySeries(this.evidence))], { objectMode: false });
  }

  moved(shift: TimeShift): Evidence {
    return lazyEvidence((file) => this.movedBytesOf(file, shift), '');
  }

  /** Writes all but the task, which depends on the protocol. */
  async writeMoved(dir: string, shift: TimeShift): Promise<void> {
    async function* moving(chunks: AsyncIterable<string>) {
      for await (const lines of inWholeLines(chunks)) yield shift.appliedToSeries(lines);
    }
    for (const file of filesOf(this.evidence.task)) {
      if (file === 'series.om')
        await pipeline(this.series().setEncoding('utf8'), moving, createWriteStream(join(dir, file)));
      else if (file !== 'task.json') writeFileSync(join(dir, file), this.movedBytesOf(file, shift));
    }
  }

  private movedBytesOf(file: EvidenceFile, shift: TimeShift): Buffer {
    return Buffer.from(shift.applied(new TextDecoder().decode(this.bytesOf(file))));
  }

  private bytesOf(file: EvidenceFile): Uint8Array {
    const stored = this.files[STORED_NAMES[file]] ?? new Uint8Array();
    return STORED_NAMES[file] === file ? stored : gunzipSync(stored);
  }
}
