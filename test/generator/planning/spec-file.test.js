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

test.each([
  ['extends: smoke\ndepth: true', /deep.yaml:2: .*depth needs a platform/],
  ['extends: expert\nwindow: { evidence_s: 300 }', /evidence_s of at least 480.* they are 300 and 15.*depth: false/],
  ['extends: expert\nwindow: { scrape_s: 5 }', /scrape_s from 10 to 20/],
])('depth is refused where no chain could unfold: %j', (text, message) => {
  writeFileSync(at('deep.yaml'), text);
  expect(() => readSpec(at('deep.yaml'), catalog)).toThrow(message);
});
