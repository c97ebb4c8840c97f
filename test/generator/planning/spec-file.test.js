import { mkdirSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readSpec } from '../../../generator/planning/spec-file.js';
import { catalog } from '../../fixtures/scenarios.js';
import { workspace } from '../../fixtures/workspace.js';

const at = workspace();

test('a spec is found by name as JSON, and refused once a YAML file has the same name', () => {
  mkdirSync(at('specs'));
  writeFileSync(at('specs', 'mine.json'), JSON.stringify({ extends: 'smoke', cases: 4 }));
  expect(readSpec('mine', catalog, at()).spec.cases).toBe(4);
  writeFileSync(at('specs', 'mine.yaml'), 'extends: smoke');
  expect(() => readSpec('mine', catalog, at())).toThrow(/mine.json and .*mine.yaml are both the spec "mine"/);
});
