import { sha256 } from './digest.js';

/** The layout of RFC 1952: a fixed header, whose flag announces an extra field that every reader skips. */
const HEADER_BYTES = 10;
/** The two bytes that mark gzip, the method (deflate), and that flag. */
const START = Buffer.from([0x1f, 0x8b, 8, 0b100]);
const DIGEST_BYTES = 32;
/** The field's length, then the name and length of its one subfield. */
const OPENING = Buffer.from([4 + 2 * DIGEST_BYTES, 0, ...Buffer.from('FB'), 2 * DIGEST_BYTES, 0]);
const CONTENT_DIGEST_AT = HEADER_BYTES + OPENING.length;
const BODY_DIGEST_AT = CONTENT_DIGEST_AT + DIGEST_BYTES;
const BODY_AT = BODY_DIGEST_AT + DIGEST_BYTES;

/** Notes, in the header of zlib's output, the SHA-256 of the content and that of the zipped bytes that follow. */
export function withDigestNote(zipped: Buffer, contentDigest: string): Buffer {
  const body = zipped.subarray(HEADER_BYTES);
  const digests = Buffer.from(contentDigest + sha256(body), 'hex');
  return Buffer.concat([START, zipped.subarray(START.length, HEADER_BYTES), OPENING, digests, body]);
}

/** The content's digest, if the file has a note and has not changed since. It is a claim: anyone can write a note. */
export function notedDigest(zipped: Uint8Array): string | undefined {
  const hex = (at: number) => Buffer.from(zipped.subarray(at, at + DIGEST_BYTES)).toString('hex');
  const noted =
    START.equals(zipped.subarray(0, START.length)) && OPENING.equals(zipped.subarray(HEADER_BYTES, CONTENT_DIGEST_AT));
  return noted && hex(BODY_DIGEST_AT) === sha256(zipped.subarray(BODY_AT)) ? hex(CONTENT_DIGEST_AT) : undefined;
}
