import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PublicTestbed } from '../../contract/testbed.js';
import type { Sizes } from './row.js';
import { type Cost, costOf } from './timed.js';

export interface Made extends Cost {
  dir: string;
  testbed: PublicTestbed;
  cases: number;
}

/** The same catalog, systems and checks as `standard`, on a window short enough to make thousands of cases. */
const SHORT_SPEC = { extends: 'standard', name: 'short', window: { evidence_s: 120 } };

/** The testbeds of one benchmark run. Each is generated once, however many rows use it. */
export class Testbeds {
  private readonly made = new Map<string, Promise<Made>>();

  constructor(
    readonly scratchDir: string,
    readonly sizes: Sizes,
    readonly seed: string,
    /** A whole `standard` testbed made earlier, for the rows that only read one. */
    private readonly givenStandard: string | undefined,
  ) {}

  standard(workers: number): Promise<Made> {
    return this.generate('standard', this.sizes.standardCases, workers);
  }

  async standardToRead(): Promise<PublicTestbed> {
    return this.givenStandard ? new PublicTestbed(this.givenStandard) : (await this.standard(2)).testbed;
  }

  /** A testbed, and one with ten times the cases. */
  async growth(): Promise<[Made, Made]> {
    const { growthCases, growthIsStandard } = this.sizes;
    const spec = join(this.scratchDir, 'growth.yaml');
    writeFileSync(spec, JSON.stringify({ ...SHORT_SPEC, ...(growthIsStandard && { window: undefined }) }));
    return [await this.generate(spec, growthCases, 2), await this.generate(spec, 10 * growthCases, 2)];
  }

  private generate(spec: string, cases: number, workers: number): Promise<Made> {
    const key = [spec, cases, workers].join();
    const dir = join(this.scratchDir, `testbed-${this.made.size}`);
    const flags = ['--spec', spec, '--cases', `${cases}`, '--workers', `${workers}`, '--seed', this.seed, '--out', dir];
    const made =
      this.made.get(key) ??
      costOf('generate', ...flags).then((cost) => ({ ...cost, dir, cases, testbed: new PublicTestbed(dir) }));
    this.made.set(key, made);
    return made;
  }
}
