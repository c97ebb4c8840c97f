import { defineConfig } from 'vitest/config';

/** These run `shop` in containers, in real time. Other tests' load would break its objectives, so they go last, alone. */
const REAL_TIME = ['test/docker/commands.test.js', 'test/package/installed.test.js'];

const timeouts = { testTimeout: 180_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { ...timeouts, name: 'together', include: ['test/**/*.test.js'], exclude: REAL_TIME } },
      { test: { ...timeouts, name: 'alone', include: REAL_TIME, fileParallelism: false, sequence: { groupOrder: 1 } } },
    ],
  },
});
