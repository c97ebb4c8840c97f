import { join } from 'node:path';
import type { Frozen } from '../../api/freeze.js';
import type { Packed } from '../../api/pack.js';
import type { Verification } from '../../api/verify.js';
import { table } from '../terminal.js';
import { cells, count, paragraphs } from './figures.js';

export function frozenText({ out, name, versions, cases, fingerprint, digest }: Frozen): string {
  return paragraphs(
    `Froze ${name} ${versions.testbed}, with ${count(cases, 'case')}, in ${out}.`,
    table([
      ['Fingerprint', fingerprint],
      ['Manifest digest', digest],
      ['Card', join(out, 'public', 'CARD.md')],
    ]),
    'Keep hidden/ to yourself. "faultbed pack" writes the half that can be published.',
  );
}

function reproductionText({
  reproduced,
  corrections,
  skipped,
  differences,
}: NonNullable<Verification['reproduction']>): string {
  return [
    `Reproduced ${count(reproduced, 'case')}${corrections > 0 ? `, replaying ${count(corrections, 'correction')}` : ''}.`,
    skipped > 0 && `${count(skipped, 'case')} cannot be made again, being collected or run in containers.`,
    reproduced + differences.length === 0 &&
      'Reproduction fails, since there is no case to make again. To check the files alone, leave out --reproduce.',
    ...differences.map(({ case_id, what }) => `differs  ${case_id}: ${what}`),
  ]
    .filter(Boolean)
    .join('\n');
}

export function verificationText({ release, hidden_half_checked, alterations, reproduction }: Verification): string {
  if (!release) {
    return paragraphs(
      table(alterations.map(({ problem, path }) => [problem, path])),
      `The release has been altered, in ${count(alterations.length, 'file')}.`,
    );
  }
  return paragraphs(
    `${release.name} ${release.version} matches its manifest (${hidden_half_checked ? 'both halves' : 'the public half; the hidden half is not here'}).\n` +
      `Manifest digest: ${release.digest}`,
    reproduction && reproductionText(reproduction),
  );
}

export function packedText({ out, sha256, folder, cases, withheld, reference_results }: Packed): string {
  return paragraphs(
    `Packed ${count(cases, 'case')}${withheld > 0 ? `, without ${count(withheld, 'holdout case')},` : ''} into ${out}. It unpacks to ${folder}/.\nSHA-256: ${sha256}`,
    reference_results.length > 0
      ? table([
          ['Reference agent', 'Partition', 'Cases', 'Accuracy', ''],
          ...reference_results.map((it) => [it.agent, it.partition, it.cases, ...cells(it.accuracy)]),
        ])
      : 'It has no reference results: on so few test cases, they would give labels away.',
  );
}
