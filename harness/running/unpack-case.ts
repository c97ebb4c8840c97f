import { subtle } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { InputError } from '../../contract/errors.js';
import {
  caseDigest,
  EVIDENCE_FILES,
  type EvidenceFile,
  MAX_EVIDENCE_BYTES,
  type PackedCase,
  STORED_NAMES,
} from '../../contract/evidence.js';

const LARGEST_CHUNK_BYTES = 32 * 1024 * 1024;

/** A gzip file ends with its unzipped size. One buffer of that size spares joining hundreds of small ones. */
function unzip(bytes: Uint8Array): Promise<Uint8Array> {
  const size = Buffer.from(bytes.subarray(-4)).readUInt32LE();
  return promisify(gunzip)(bytes, {
    chunkSize: Math.min(size + 64, LARGEST_CHUNK_BYTES),
    maxOutputLength: MAX_EVIDENCE_BYTES,
  });
}

/**
 * Unzips a case, and refuses it unless it is the one that the index lists. This is most of the harness's work
 * for an attempt, so it is done off the main thread, where it would be charged to other attempts' time.
 */
export async function unpackCase(caseId: string, packed: PackedCase): Promise<Record<EvidenceFile, Uint8Array>> {
  const altered = (how: string) =>
    new InputError(`Case ${caseId} has been altered or damaged: ${how}. Restore the testbed from its source.`);
  const files = {} as Record<EvidenceFile, Uint8Array>;
  const digests = {} as Record<EvidenceFile, string>;
  for (const file of EVIDENCE_FILES) {
    const stored = packed.files[STORED_NAMES[file]] ?? new Uint8Array();
    try {
      files[file] = STORED_NAMES[file] === file ? stored : await unzip(stored);
    } catch {
      throw altered(`${STORED_NAMES[file]} is not gzip, or is over ${MAX_EVIDENCE_BYTES} bytes once unzipped`);
    }
    digests[file] = Buffer.from(await subtle.digest('SHA-256', files[file])).toString('hex');
  }
  if (caseDigest((file) => digests[file]) === packed.sha256) return files;
  throw altered('its files do not have the digest that index.jsonl lists');
}
