// Makes the stored release and run of the current format version. Build first. Usage: format-fixture.js [--replace]
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freeze, run, score } from '../dist/api/index.js';
import { FORMAT_VERSION } from '../dist/contract/format.js';
import { writeJson } from '../dist/contract/json-files.js';
import { packagePath } from '../dist/contract/package.js';
import { HiddenTestbed, PublicTestbed } from '../dist/contract/testbed.js';
import { catalogDigest, loadCatalog } from '../dist/faults/catalog.js';
import { buildTestbed } from '../dist/generator/build-testbed.js';
import { readSpec } from '../dist/generator/planning/spec-file.js';
import { SIMULATOR_VERSION } from '../dist/simulator/version.js';

const SPEC = `extends: smoke
name: format-fixture
purpose: To prove that later versions of Faultbed can open, verify and score this format.
cases: 4
window: { evidence_s: 60, scrape_s: 7, trace_share: 0.01, recovery_s: 24 }
max_attempts: 20
split: { validation: 1, test: 1 }
`;

/** A testbed stores its whole catalog, so this one gets only what its spec names. */
async function generateSmall(specPath, out) {
  const whole = await loadCatalog();
  const { spec } = readSpec(specPath, whole);
  const faults = whole.faults.filter(({ id }) => spec.faults.includes(id));
  const catalog = { systems: { shop: whole.systems.shop }, faults, mechanisms: {} };
  const seed = { seed: 'format fixture', seed_chosen: true };
  const versions = { format_version: FORMAT_VERSION, simulator_version: SIMULATOR_VERSION };
  const digest = catalogDigest(catalog);
  await buildTestbed(
    { ...versions, ...seed, runtime: 'virtual', spec, excluded_families: [], catalog_digest: digest, catalog },
    { out },
  );
  return new HiddenTestbed(new PublicTestbed(out)).labels();
}

const dir = packagePath('test', 'fixtures', 'formats', `v${FORMAT_VERSION}`);
if (existsSync(dir) && !process.argv.includes('--replace')) {
  console.error(
    `${dir} exists. Once a format is published, its fixture must stay as it is. Before then, give --replace.`,
  );
  process.exit(2);
}
const scratch = mkdtempSync(join(tmpdir(), 'faultbed-'));
try {
  const [spec, testbed] = [join(scratch, 'spec.yaml'), join(scratch, 'testbed')];
  const [release, out] = [join(dir, 'release'), join(dir, 'run')];
  writeFileSync(spec, SPEC);
  const [missed, ...known] = await generateSmall(spec, testbed);
  rmSync(dir, { recursive: true, force: true });
  await freeze({ testbed, release: '1.0.0', out: release, trainingCases: 0 });
  // A script that misses one case, so that the score is neither 0 nor 1 and depends on the ranking.
  const diagnose = ({ task }) => {
    const label = known.find(({ case_id }) => case_id === task.case_id);
    return label ? { cause_id: label.cause_id } : { cause_id: 'none', ranked: ['none', missed.cause_id] };
  };
  await run({ testbed: release, name: 'script', diagnose, partition: 'all', out });
  // The recorded path is this machine's, and a relative one holds in any checkout.
  const record = JSON.parse(readFileSync(join(out, 'run.json'), 'utf8'));
  writeJson(join(out, 'run.json'), { ...record, testbed: { ...record.testbed, path: '../release' } });
  const { accuracy, top_3, cases } = await score({ run: out });
  writeJson(join(dir, 'expected-score.json'), { accuracy, top_3, cases });
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
