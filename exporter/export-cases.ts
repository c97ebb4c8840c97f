import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { InputError, unknownName } from '../contract/errors.js';
import { isFolder } from '../contract/folders.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { EXPORT } from '../contract/options/exchange.js';
import type { Supervision } from '../contract/progress.js';
import { intoNewFolder, refuseInside } from '../release/new-folder.js';
import { writeCredits } from './credits.js';
import { huggingface } from './huggingface.js';
import { inspect } from './inspect.js';
import { otlp } from './otlp.js';
import { rcaeval } from './rcaeval.js';
import { type ChosenCase, chooseCases, type ExportFormat } from './selection.js';

const FORMATS = { rcaeval, otlp, inspect, huggingface };

export interface ExportOptions extends OptionsOf<typeof EXPORT>, Supervision {}

export interface ExportSummary {
  out: string;
  format: string;
  cases: number;
  /** How many labels of test and holdout cases the export holds. */
  test_labels: number;
  left_out: { reason: string; cases: number }[];
  notes: string[];
}

function reasonToLeaveOut({ showsLabels, refuses }: ExportFormat, { label }: ChosenCase): string | undefined {
  if (!showsLabels) return undefined;
  if (!label) return `this format cannot hide test labels (${showsLabels}). Add --test-labels to export them`;
  return label.unresolved ? 'the label is unresolved in review' : refuses?.(label);
}

export async function exportCases(options: ExportOptions): Promise<ExportSummary> {
  const { out, signal } = options;
  if (!Object.hasOwn(FORMATS, options.format))
    throw new InputError(unknownName('format', options.format, Object.keys(FORMATS)));
  if (options.endingNow && options.format !== 'otlp') throw new InputError('--ending-now is for --format otlp alone.');
  if (existsSync(out) && (!isFolder(out) || readdirSync(out).length > 0)) {
    throw new InputError(`${out} already holds something. Choose a new or empty folder for --out.`);
  }
  const format = FORMATS[options.format];
  const { testbed, chosen } = chooseCases(options);
  refuseInside(out, testbed);
  const reasons = chosen.map((item) => reasonToLeaveOut(format, item));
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
  try {
    const notes = await intoNewFolder(out, async (dir) => {
      const written = await format.write({ testbed, dir, cases: cases(), endingNow: options.endingNow === true });
      writeCredits(testbed, dir);
      // By this mark, an agent's sandbox knows to leave the folder out.
      writeFileSync(join(dir, '.faultbed-export'), '');
      return written;
    });
    const secret = kept.filter(({ label, partition }) => label && (partition === 'test' || partition === 'holdout'));
    return { out, format: options.format, cases: kept.length, test_labels: secret.length, left_out, notes };
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  }
}
