import { expect, test } from 'vitest';
import { z } from 'zod';
import { settingsSchema } from '../../simulator/settings.js';
import { goldenPath, readRows } from './digests.js';

const today = z.toJSONSchema(settingsSchema, { io: 'input' }).properties;

test.each(readRows(goldenPath('settings')))('the setting %s keeps its keys, bounds and default', (name, released) => {
  const advice = `The promise to the first release is broken: a mechanism that sets ${name} may no longer work.`;
  expect(today[name], advice).toMatchObject(released);
});
