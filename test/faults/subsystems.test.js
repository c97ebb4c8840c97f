import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkFaults, freeze, generate, verify } from '../../api/index.js';
import { packagePath } from '../../contract/package.js';
import { HiddenTestbed, PublicTestbed } from '../../contract/testbed.js';
import { loadCatalog } from '../../faults/catalog.js';
import { workspace } from '../fixtures/workspace.js';

const EXAMPLE = packagePath('examples', 'label-explosion');
const FILES = {
  subsystem: 'subsystems/registry.mjs',
  mechanism: 'mechanisms/label-by-user.mjs',
  fault: 'faults/label-explosion.yaml',
};
const at = workspace();
let made = 0;

/** A copy of the example outside the package, with one passage replaced. */
function edited(kind, right, wrong) {
  const dir = at(`catalog-${made++}`);
  cpSync(EXAMPLE, dir, { recursive: true });
  const text = readFileSync(`${dir}/${FILES[kind]}`, 'utf8');
  expect(text).toContain(right);
  writeFileSync(`${dir}/${FILES[kind]}`, text.replace(right, wrong));
  return dir;
}

async function trialOf(catalog) {
  const options = { faults: ['label-explosion'], system: 'shop-platform', targets: 1, seeds: 1, workers: 1 };
  const [{ trials }] = await checkFaults({ catalog, ...options });
  return trials[0];
}

test("the guide's fault passes every check and law, and moves its own metric and lines", async () => {
  const { passed, broken_laws, warnings, moved } = await trialOf(EXAMPLE);
  expect({ passed, broken_laws, warnings }).toEqual({ passed: true, broken_laws: [], warnings: [] });
  expect(moved.metrics.map(({ metric }) => metric)).toContain('registry_series');
  expect(JSON.stringify(moved.logs)).toContain('recording a measurement took');
});

test('it outlasts its flag: a rollback alone does not end it', async () => {
  const { checks } = await trialOf(edited('fault', ', { do: restart }', ''));
  expect(checks.filter(({ passed }) => !passed).map(({ check }) => check)).toEqual(['recovery']);
});

test('the guide shows the example as it is', () => {
  const guide = readFileSync(packagePath('docs', 'extending.md'), 'utf8');
  for (const file of Object.values(FILES)) expect(guide).toContain(readFileSync(`${EXAMPLE}/${file}`, 'utf8'));
});

test("every case has the subsystem's column and lines, with the fault or with none, and can be made again", async () => {
  const catalog = edited('fault', 'category: changes', 'category: own');
  writeFileSync(at('spec.yaml'), 'extends: expert-demo\nname: mine\ncases: 2\ncategories: { own: 1, none: 1 }\n');
  await generate({ spec: at('spec.yaml'), catalog, seed: 'own', out: at('bed'), workers: 2 });
  const labels = new HiddenTestbed(new PublicTestbed(at('bed'))).labels();
  expect(labels.map(({ category }) => category).sort()).toEqual(['none', 'own']);
  for (const { case_id, change, fault } of labels) {
    const { task, metrics, logs, changes } = new PublicTestbed(at('bed')).evidence(case_id);
    expect(task.fields['metrics.csv'].registry_series).toMatch(/^Time series/);
    expect(metrics.columns.at(-1)).toBe('registry_series');
    expect(Math.max(...metrics.rows.map(({ values }) => values.at(-1))) > 10_000).toBe(Boolean(fault));
    expect(logs.some(({ message }) => /\bexported \d+ series\b/.test(message))).toBe(true);
    if (fault) expect(JSON.stringify(changes.find(({ id }) => id === change).diff)).toContain('per-user-metrics');
  }
  await freeze({ testbed: at('bed'), release: '1.0.0', out: at('release') });
  const { reproduction } = await verify({ release: at('release'), reproduce: 2 });
  expect(reproduction).toMatchObject({ reproduced: 2, differences: [] });
});

test('a setting is warned of on a kind that lacks the subsystem', async () => {
  const { warnings } = await trialOf(edited('subsystem', "['service', 'gateway']", "['cache']"));
  expect(warnings).toEqual([expect.stringMatching(/^registry.seriesPerRequest does nothing on .*only a cache/)]);
});

test('containers refuse a catalog with subsystems, before anything is started', async () => {
  const making = generate({ spec: 'smoke', catalog: EXAMPLE, runtime: 'docker', out: at('refused') });
  await expect(making).rejects.toThrow("Containers cannot load a catalog's subsystems (registry)");
  await expect(checkFaults({ catalog: EXAMPLE, faults: ['hang'], runtime: 'docker' })).rejects.toThrow(
    "Containers cannot load a catalog's subsystems (registry)",
  );
});

test.each([
  ['subsystem', 'took {ms} ms', 'took {millis} ms', 'the text has {millis}'],
  ['subsystem', "combine: 'add'", "combine: 'sum'", 'settings.seriesPerRequest.combine'],
  ['fault', 'registry_series', 'registry_serie', 'Did you mean "registry_series"?'],
  ['fault', 'registry.slow_update', 'registry.slowUpdate', 'Did you mean "registry.slow_update"?'],
  ['fault', 'change: flag\n', '', 'the remedy rolls back a change, and the fault has none'],
  ['fault', 'platform: true, ', '', 'only a platform has flag changes'],
  ['fault', 'change: flag', 'change: flag\ncarrier: process', 'Keep one of change and carrier'],
  ['fault', 'change: flag', 'change: deploy\ndormant: expiry', 'only a config or flag change can wait'],
  ['fault', 'change: flag', 'change: flag\nreaction: { name: a, aftermath: [{ do: drain }] }', 'drain acts on a node'],
  ['fault', '{ do: restart }', '{ do: drain }', 'drain acts on a node'],
  ['fault', '{ do: restart }', '{ do: restart, at: victim }', 'targets names no victim'],
  ['fault', 'change: flag', 'change: flag\nleads_to: [slow-querry]', 'Did you mean "slow-query"?'],
])('a %s with "%s" as "%s" is refused when it is read', async (kind, right, wrong, cause) => {
  const error = await loadCatalog(edited(kind, right, wrong)).catch((thrown) => thrown);
  expect(error.name).toBe('InputError');
  expect(error.message).toContain(FILES[kind].split('/')[1]);
  expect(error.message).toContain(cause);
});

test.each([
  ['subsystem', "gauge('series'", "gauge('serie'", /"registry" failed in \S+: unknown metric "serie"/],
  ['subsystem', 'yield* request.wait', 'yield request.wait', /with the star/],
  ['subsystem', 'yield* request.wait', 'request.wait', /with the star/],
  ['mechanism', 'yield* target.set({ extraWork', 'target.set({ extraWork', /must combine undos/],
  ['subsystem', 'Math.round(series) }', "'many' }", /exported needs a number as series/],
  [
    'subsystem',
    "'warn', text: 'recording a measurement took {ms} ms'",
    "'info', text: 'exported {ms} series'",
    /cannot be told from/,
  ],
  ['mechanism', 'registry.seriesPerRequest', 'registry.series', /unknown setting "registry.series"/],
])('a %s with "%s" as "%s" is told so when it runs', async (kind, right, wrong, cause) => {
  await expect(trialOf(edited(kind, right, wrong))).rejects.toThrow(cause);
});
