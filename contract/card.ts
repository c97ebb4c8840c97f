import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { formatVersion } from './format.js';
import { readJson } from './json-files.js';
import type { PublicTestbed } from './testbed.js';

export const CARD_FILE = 'card.json';
/** The same card, as Markdown. */
export const CARD_PAGE = 'CARD.md';

/** All text is plain, and much of it is the maintainer's: none of it is markup. */
const blockSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('text'), text: z.string() }),
  z.object({ kind: z.literal('list'), items: z.array(z.string()) }),
  z.object({ kind: z.literal('table'), header: z.array(z.string()), rows: z.array(z.array(z.string())) }),
  z.object({ kind: z.literal('commands'), lines: z.array(z.string()) }),
]);
export type CardBlock = z.infer<typeof blockSchema>;

/** The benchmark card. It is public, and gives no label away. */
const cardSchema = z.object({
  format_version: formatVersion,
  title: z.string(),
  sections: z.array(z.object({ heading: z.string(), blocks: z.array(blockSchema) })),
});
export type Card = z.infer<typeof cardSchema>;

/** Only a release has a card. */
export function readCard(testbed: PublicTestbed): Card | undefined {
  const path = join(testbed.publicDir, CARD_FILE);
  return existsSync(path) ? readJson(path, cardSchema) : undefined;
}
