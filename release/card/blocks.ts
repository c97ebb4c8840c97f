import type { AuditReport } from '../../contract/audit.js';
import type { CardBlock } from '../../contract/card.js';
import type { Exposure } from '../../contract/exposure.js';
import type { Manifest } from '../../contract/manifest.js';
import type { WholeTestbed } from '../copy-testbed.js';

/** What a card is written from. Of the hidden half it may give counts only. */
export interface CardFacts extends WholeTestbed {
  manifest: Omit<Manifest, 'files' | 'digest'>;
  audit: AuditReport;
  register: Exposure[];
  guessableSeed: boolean;
}

export function text(words: string | false | undefined): CardBlock[] {
  return words ? [{ kind: 'text', text: words }] : [];
}

export function list(lead: string, items: string[]): CardBlock[] {
  return items.length > 0 ? [...text(lead), { kind: 'list', items }] : [];
}

export function table(header: string[], rows: (string | number)[][]): CardBlock[] {
  return rows.length > 0 ? [{ kind: 'table', header, rows: rows.map((row) => row.map(String)) }] : [];
}
