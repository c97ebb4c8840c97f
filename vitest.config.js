import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

/** These run `shop` in containers, in real time. Other tests' load would break its objectives, so they go last, alone. */
const REAL_TIME = ['test/docker/commands.test.js', 'test/package/installed.test.js'];
/** These go through the whole catalog, or make whole testbeds, for minutes each. The longest is first. */
const SWEEPS = [
  'test/faults/platform-laws.test.js',
  'test/released/whole-testbeds.test.js',
  'test/faults/laws.test.js',
  'test/harness/agents/investigator-answers.test.js',
  'test/examples/ci.test.js',
];

/** A sweep that began last would end long after the rest, with the other cores idle. */
class SweepsFirst extends BaseSequencer {
  async sort(files) {
    const sorted = await super.sort(files);
    const sweeps = SWEEPS.flatMap((path) => sorted.filter(({ moduleId }) => moduleId.endsWith(path)));
    return [...new Set([...sweeps, ...sorted])];
  }
}

const timeouts = { testTimeout: 180_000, hookTimeout: 180_000 };
const exclude = [...REAL_TIME, ...(process.env.FAULTBED_SWEEPS ? [] : SWEEPS)];

export default defineConfig({
  test: {
    maxWorkers: Math.max(2, availableParallelism() - 1),
    sequence: { sequencer: SweepsFirst },
    projects: [
      { test: { ...timeouts, name: 'together', include: ['test/**/*.test.js'], exclude } },
      { test: { ...timeouts, name: 'alone', include: REAL_TIME, fileParallelism: false, sequence: { groupOrder: 1 } } },
    ],
  },
});
