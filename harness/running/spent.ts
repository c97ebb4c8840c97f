import { existsSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Usage } from '../../contract/answer.js';
import { FORMAT_VERSION } from '../../contract/format.js';
import { formatJson, readJson } from '../../contract/json-files.js';
import { type Result, spentSchema } from '../../contract/run.js';
import { sumOfUsage, tokensOf } from './limits.js';

/** All that a run has paid for. That is more than its results show: gaps are made again, and attempts are cut short. */
export class Spent {
  tokens: number;
  /** Null until an attempt has a cost. */
  costUsd: number | null;
  private readonly path: string;
  private readonly counted = new Map<string, Usage>();

  constructor(dir: string, results: readonly Result[]) {
    this.path = join(dir, 'spent.json');
    const stored = existsSync(this.path) ? readJson(this.path, spentSchema) : { tokens: 0, cost_usd: null };
    const shown = results.reduce<Usage>((sum, { usage }) => sumOfUsage(sum, usage), {});
    const costs = [stored.cost_usd ?? [], shown.cost_usd ?? []].flat();
    this.tokens = Math.max(stored.tokens, tokensOf(shown));
    this.costUsd = costs.length > 0 ? Math.max(...costs) : null;
    if (this.tokens !== stored.tokens || this.costUsd !== stored.cost_usd) this.store(this.tokens, this.costUsd);
  }

  /** Counts what an attempt has used so far. It can be told again and again as the attempt goes on. */
  count(caseId: string, repeat: number, soFar: Usage): void {
    const key = `${caseId}.${repeat}`;
    const before = this.counted.get(key);
    const tokens = this.tokens + tokensOf(soFar) - tokensOf(before);
    const costUsd =
      soFar.cost_usd === undefined ? this.costUsd : (this.costUsd ?? 0) + (soFar.cost_usd - (before?.cost_usd ?? 0));
    if (tokens === this.tokens && costUsd === this.costUsd) return;
    this.store(tokens, costUsd);
    this.counted.set(key, soFar);
  }

  private store(tokens: number, cost_usd: number | null): void {
    writeFileSync(`${this.path}.part`, formatJson({ format_version: FORMAT_VERSION, tokens, cost_usd }));
    renameSync(`${this.path}.part`, this.path);
    [this.tokens, this.costUsd] = [tokens, cost_usd];
  }
}
