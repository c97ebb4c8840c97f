import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PublicTestbed } from '../../contract/testbed.js';
import { buildFirstRelease } from './first-release.js';
import { type Cost, costOf } from './timed.js';

export interface Sizes {
  /** Cases of the `standard` spec to time. */
  standardCases: number;
  /** The smaller of the two testbeds that show growth. The other has ten times as many. */
  growthCases: number;
  /** Whether those are `standard` cases, or one-minute cases of `shop`. */
  growthIsStandard: boolean;
  /** Repetitions of each measurement that takes only moments. */
  rounds: number;
}

export interface Made extends Cost {
  dir: string;
  testbed: PublicTestbed;
  cases: number;
}

/**
 * Small cases, so that thousands take minutes. Whatever grows with the number of cases is in the coordinator, and
 * the less a case costs, the more that shows.
 */
const SHORT_SPEC = { extends: 'smoke', cases_per_family: 10_000, max_attempts: 40, window: { trace_share: 0.3 } };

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

  /** As many `expert` cases, on one worker. */
  expert(): Promise<Made> {
    return this.generate('expert', this.sizes.standardCases, 1);
  }

  /** The same cases on one worker, made by the first release. */
  async standardOfFirstRelease(): Promise<Made> {
    const bin = await buildFirstRelease(join(this.scratchDir, 'first-release'));
    return this.generate('standard', this.sizes.standardCases, 1, bin);
  }

  async standardToRead(): Promise<PublicTestbed> {
    return this.givenStandard ? new PublicTestbed(this.givenStandard) : (await this.standard(2)).testbed;
  }

  /** A testbed, and one with ten times the cases. */
  async growth(): Promise<[Made, Made]> {
    const { growthCases, growthIsStandard } = this.sizes;
    const shortSpec = join(this.scratchDir, 'short.yaml');
    writeFileSync(shortSpec, JSON.stringify(SHORT_SPEC));
    const spec = growthIsStandard ? 'standard' : shortSpec;
    return [await this.generate(spec, growthCases, 2), await this.generate(spec, 10 * growthCases, 2)];
  }

  private generate(spec: string, cases: number, workers: number, bin?: string): Promise<Made> {
    const key = [spec, cases, workers, bin].join();
    const dir = join(this.scratchDir, `testbed-${this.made.size}`);
    const flags = ['--spec', spec, '--cases', `${cases}`, '--workers', `${workers}`, '--seed', this.seed, '--out', dir];
    const made =
      this.made.get(key) ??
      costOf(['generate', ...flags], bin).then((cost) => ({ ...cost, dir, cases, testbed: new PublicTestbed(dir) }));
    this.made.set(key, made);
    return made;
  }
}
