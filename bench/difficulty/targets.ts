import { percent } from '../../contract/percent.js';

export interface Target {
  what: string;
  /** NaN where the testbed has no such case, which meets no target. */
  share: number;
  bound: 'at least' | 'at most';
  limit: number;
}

export function isMet({ share, bound, limit }: Target): boolean {
  return bound === 'at least' ? share >= limit : share <= limit;
}

export function markdownTable(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function targetsTable(targets: readonly Target[]): string {
  return markdownTable(
    ['Target', 'Needed', 'Found', 'Met'],
    targets.map((target) => [
      target.what,
      `${target.bound} ${percent(target.limit, 0)}`,
      Number.isNaN(target.share) ? 'no cases' : percent(target.share),
      isMet(target) ? 'yes' : 'no',
    ]),
  );
}
