import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generate } from '../../../api/generate.js';
import { packagePath } from '../../../contract/package.js';
import { loadCatalog } from '../../../faults/catalog.js';
import { oversize } from '../../../generator/planning/run-size.js';
import { readSpec } from '../../../generator/planning/spec-file.js';
import { healthyRun } from '../../../generator/systems/healthy-run.js';
import { workspace } from '../../fixtures/workspace.js';

const at = workspace();

function specWith(lines) {
  writeFileSync(at('spec.yaml'), `extends: standard\n${lines}`);
  return at('spec.yaml');
}
const generated = (size) => `systems: {named: [], generated_share: 1, generated_components: [${size}, ${size}]}`;

test.each([
  ['cases', 'cases: 200001', /spec.yaml:2: cases: .*200000/],
  ['seconds', 'window: {evidence_s: 7201}', /spec.yaml:2: window.evidence_s: .*7200/],
  ['calls', `window: {evidence_s: 7200}\n${generated(200)}`, /spec.yaml:2: .*1,500,000 calls in one run/],
  ['traced calls', 'window: {evidence_s: 7200, trace_share: 1}', /spec.yaml:2: in shop, .* traced calls/],
])('a spec with too many %s is refused before anything is written', async (_, lines, message) => {
  await expect(generate({ spec: specWith(lines), out: at('bed') })).rejects.toThrow(message);
  expect(existsSync(at('bed'))).toBe(false);
});

test('a system that is too busy is refused before it is simulated', async () => {
  const busy = readFileSync(packagePath('catalogs', 'systems', 'shop.yaml'), 'utf8')
    .replace(/^id: .*/m, 'id: busy')
    .replace(/^requests_per_s: .*/m, 'requests_per_s: 1000');
  mkdirSync(at('catalog', 'systems'), { recursive: true });
  writeFileSync(at('catalog', 'systems', 'busy.yaml'), busy);
  const generating = generate({ spec: 'standard', catalog: at('catalog'), systems: ['busy'], out: at('bed') });
  await expect(generating).rejects.toThrow(/in busy, .*Lower requests_per_s to \d+ or less/);
  const { shop } = (await loadCatalog()).systems;
  expect(() => healthyRun({ ...shop, requests_per_s: 5000 })).toThrow('calls in one run');
});

test('the largest generated system fits the standard window, and too many metric rows do not', async () => {
  const catalog = await loadCatalog();
  expect(oversize(readSpec(specWith(generated(200)), catalog).spec, catalog)).toBeUndefined();
  for (const component of Object.values(catalog.systems.shop.components)) component.replicas = 20;
  const { spec } = readSpec(specWith('window: {evidence_s: 7200, scrape_s: 1}'), catalog);
  expect(oversize(spec, catalog)).toMatch(/in shop, .* metric rows/);
});
