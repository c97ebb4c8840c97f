import { subtle } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip, gunzipSync, type ZlibOptions } from 'node:zlib';
import { sha256 } from '../../contract/digest.js';
import { InputError } from '../../contract/errors.js';
import {
  caseDigest,
  EVIDENCE_FILES,
  type EvidenceFile,
  MAX_EVIDENCE_BYTES,
  type PackedCase,
  PLATFORM_FILES,
  STORED_NAMES,
} from '../../contract/evidence.js';
import { notedDigest } from '../../contract/gzip-note.js';

const LARGEST_CHUNK_BYTES = 32 * 1024 * 1024;

export interface UnpackedCase {
  /** A file, unzipped. It never returns bytes that the index does not vouch for. */
  read(file: EvidenceFile): Uint8Array;
  /** Throws what `read` threw, if anything, since an agent or a tool may have caught it. */
  throwIfAltered(): void;
}

/** A gzip file ends with its unzipped size. One buffer of that size spares joining hundreds of small ones. */
function unzipOptions(zipped: Uint8Array): ZlibOptions {
  const size = Buffer.from(zipped.subarray(-4)).readUInt32LE();
  return { chunkSize: Math.min(size + 64, LARGEST_CHUNK_BYTES), maxOutputLength: MAX_EVIDENCE_BYTES };
}

/**
 * Refuses a case unless it is the one that the index lists. With `asRead`, a file that notes its own digest is
 * unzipped, and held to that digest, only if it is read. The rest are unzipped now, off the main thread, where the
 * work would be charged to other attempts' time.
 */
export async function unpackCase(
  caseId: string,
  packed: PackedCase,
  { asRead }: { asRead: boolean },
): Promise<UnpackedCase> {
  let alteration: InputError | undefined;
  function refuse(how: string): never {
    alteration = new InputError(
      `Case ${caseId} has been altered or damaged: ${how}. Restore the testbed from its source.`,
    );
    throw alteration;
  }
  const refuseZip = (file: EvidenceFile) =>
    refuse(`${STORED_NAMES[file]} is not gzip, or is over ${MAX_EVIDENCE_BYTES} bytes once unzipped`);
  const stored = (file: EvidenceFile) => packed.files[STORED_NAMES[file]] ?? new Uint8Array();
  const contents: Partial<Record<EvidenceFile, Uint8Array>> = {};
  const digests = {} as Record<EvidenceFile, string>;

  async function unzipNow(file: EvidenceFile): Promise<string> {
    try {
      contents[file] = await promisify(gunzip)(stored(file), unzipOptions(stored(file)));
    } catch {
      return refuseZip(file);
    }
    return Buffer.from(await subtle.digest('SHA-256', contents[file])).toString('hex');
  }

  function unzipNoted(file: EvidenceFile): Uint8Array {
    let content: Uint8Array;
    try {
      content = gunzipSync(stored(file), unzipOptions(stored(file)));
    } catch {
      return refuseZip(file);
    }
    if (sha256(content) !== digests[file]) refuse(`${STORED_NAMES[file]} does not have the digest that it notes`);
    return content;
  }

  const files = STORED_NAMES['series.om'] in packed.files ? PLATFORM_FILES : EVIDENCE_FILES;
  for (const file of files) {
    if (STORED_NAMES[file] === file) {
      contents[file] = stored(file);
      digests[file] = sha256(stored(file));
    } else digests[file] = (asRead && notedDigest(stored(file))) || (await unzipNow(file));
  }
  if (caseDigest(files, (file) => digests[file]) !== packed.sha256)
    refuse('its files do not have the digest that index.jsonl lists');
  return {
    read: (file) => contents[file] ?? unzipNoted(file),
    throwIfAltered() {
      if (alteration) throw alteration;
    },
  };
}
