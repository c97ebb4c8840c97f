import { z } from 'zod';

export const FORMAT_VERSION = 1;

export const formatVersion = z
  .literal(FORMAT_VERSION, {
    error: ({ input }) =>
      typeof input === 'number' && input > FORMAT_VERSION
        ? `format ${input} is newer than this Faultbed reads (${FORMAT_VERSION}). Upgrade Faultbed.`
        : `expected ${FORMAT_VERSION}`,
  })
  .describe('The version of this file format.');

export const isoTime = z.iso.datetime();

/** Case ids name folders, so they hold nothing that a path could interpret. */
export const caseId = z
  .string()
  .regex(/^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$/)
  .describe('An opaque case id.');
