import { appendFileSync } from 'node:fs';
import { InputError } from '../contract/errors.js';
import type { Comparison } from '../harness/comparison/compare.js';
import { printResult } from './terminal.js';
import { comparisonMarkdown, comparisonText } from './text/comparison.js';

const EXIT_CODES = { PASS: 0, BLOCK: 1, INCONCLUSIVE: 3, INCOMPARABLE: 4 };

export function reportVerdict(
  comparison: Comparison,
  { json, markdown }: { json?: boolean; markdown?: string | true },
): void {
  printResult(comparison, json, markdown === true ? comparisonMarkdown : comparisonText);
  try {
    if (typeof markdown === 'string') appendFileSync(markdown, `${comparisonMarkdown(comparison)}\n\n`);
  } catch (error) {
    // Left as it is, this would exit with 1, which means BLOCK.
    throw new InputError(`--markdown: ${(error as Error).message}`);
  }
  process.exitCode = EXIT_CODES[comparison.verdict];
}
