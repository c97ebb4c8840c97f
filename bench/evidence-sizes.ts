import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from '../contract/averages.js';
import type { PublicTestbed } from '../contract/testbed.js';
import { markdownTable } from './difficulty/targets.js';

/** What a case holds, on average. */
export function evidenceSizes(testbed: PublicTestbed): string {
  const root = join(testbed.publicDir, 'cases');
  const cases = readdirSync(root).map((id) => {
    const { series = [], logs } = testbed.evidence(id);
    return [
      sum(series.map((family) => family.series.length)),
      sum(readdirSync(join(root, id)).map((file) => statSync(join(root, id, file)).size)) / 1e6,
      logs.length,
      (100 * logs.filter(({ level }) => level === 'info' || level === 'debug').length) / logs.length,
    ];
  });
  const means = [0, 1, 0, 0].map((digits, i) => (sum(cases.map((own) => own[i] ?? 0)) / cases.length).toFixed(digits));
  return markdownTable(['Series', 'MB, stored', 'Log lines', '% of them routine'], [means]);
}
