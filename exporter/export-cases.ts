import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { InputError, unknownName } from '../contract/errors.js';
import { isFolder } from '../contract/folders.js';
import type { Label } from '../contract/label.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import { EXPORT } from '../contract/options/exchange.js';
import type { Supervision } from '../contract/progress.js';
import type { PublicTestbed } from '../contract/testbed.js';
import { intoNewFolder, refuseInside } from '../release/new-folder.js';
import { writeCredits } from './credits.js';
import { harbor } from './harbor.js';
import { huggingface } from './huggingface.js';
import { inspect } from './inspect.js';
import { otlp } from './otlp.js';
import { rcaeval } from './rcaeval.js';
import { type ChosenCase, chooseCases, type ExportFormat } from './selection.js';

const FORMATS = { rcaeval, otlp, inspect, huggingface, harbor };

export interface ExportOptions extends OptionsOf<typeof EXPORT>, Supervision {}

export interface ExportSummary {
  out: string;
  format: string;
  cases: number;
  /** For `chat`: the rows written. `left_out` then counts attempts too. */
  attempts?: number;
  /** How many labels of test and holdout cases the export holds. */
  test_labels: number;
  left_out: { reason: string; cases: number }[];
  notes: string[];
}

export type HeldOut = (label: Label) => boolean;

function reasonToLeaveOut(
  { showsLabels, refuses }: ExportFormat,
  { label }: ChosenCase,
  heldOut: HeldOut,
): string | undefined {
  if (!showsLabels) return undefined;
  if (!label) return `this format cannot hide test labels (${showsLabels}). Add --test-labels to export them`;
  if (heldOut(label)) return 'it is held out';
  return label.unresolved ? 'the label is unresolved in review' : refuses?.(label);
}

export async function exportCases(options: ExportOptions, heldOut: HeldOut): Promise<ExportSummary> {
  const { out, signal } = options;
  const format = Object.entries(FORMATS).find(([name]) => name === options.format)?.[1];
  if (!format) throw new InputError(unknownName('format', options.format, EXPORT.format.type));
  const { testbed, chosen } = chooseCases(options);
  const reasons = chosen.map((item) => reasonToLeaveOut(format, item, heldOut));
  const kept = chosen.filter((_, i) => !reasons[i]);
  const left_out = [...new Set(reasons)].flatMap((reason) =>
    reason ? { reason, cases: reasons.filter((other) => other === reason).length } : [],
  );
  if (kept.length === 0)
    throw new InputError(`No case can be exported: ${left_out.map(({ reason }) => reason).join('; ')}.`);
  async function* cases() {
    for (const [done, item] of kept.entries()) {
      // Writing is synchronous, so Ctrl-C is only heard here.
      await setImmediate(undefined, { signal });
      yield { ...item, evidence: testbed.evidence(item.id) };
      options.onProgress?.({ done: done + 1, total: kept.length, what: 'Cases exported' });
    }
  }
  const { endingNow = false, partialCredit = 0 } = options;
  const notes = await writeExport(testbed, options, (dir) =>
    format.write({ testbed, dir, cases: cases(), endingNow, partialCredit }),
  );
  const secret = kept.filter(({ label, partition }) => label && (partition === 'test' || partition === 'holdout'));
  return { out, format: options.format, cases: kept.length, test_labels: secret.length, left_out, notes };
}

/** Makes the export's folder appear whole, with its credits, or not at all. */
export async function writeExport<T>(
  testbed: PublicTestbed,
  { out, signal }: ExportOptions,
  write: (dir: string) => Promise<T>,
): Promise<T> {
  if (existsSync(out) && (!isFolder(out) || readdirSync(out).length > 0)) {
    throw new InputError(`${out} already holds something. Choose a new or empty folder for --out.`);
  }
  refuseInside(out, testbed);
  try {
    return await intoNewFolder(out, async (dir) => {
      const written = await write(dir);
      writeCredits(testbed, dir);
      // By this mark, an agent's sandbox knows to leave the folder out.
      writeFileSync(join(dir, '.faultbed-export'), '');
      return written;
    });
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  }
}
