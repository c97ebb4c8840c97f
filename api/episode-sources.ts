import { randomBytes } from 'node:crypto';
import { InputError } from '../contract/errors.js';
import { storedFiles } from '../contract/evidence.js';
import { FORMAT_VERSION } from '../contract/format.js';
import type { Generation } from '../contract/generation.js';
import { refuseAltered } from '../contract/integrity.js';
import { GENERATED_SYSTEM, isOpen } from '../contract/label.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { EPISODES } from '../contract/options/training.js';
import type { Supervision } from '../contract/progress.js';
import { PLATFORM_PROMPTS, PROMPTS } from '../contract/prompts.js';
import { PublicTestbed } from '../contract/testbed.js';
import { catalogDigest, catalogFor, hasPlatform, loadCatalog, simulatorVersionFor } from '../faults/catalog.js';
import { Design } from '../generator/endless/design.js';
import { Rotation } from '../generator/endless/rotation.js';
import { Supply } from '../generator/endless/supply.js';
import { withoutStacks } from '../generator/endless/without-stacks.js';
import { oversize } from '../generator/planning/run-size.js';
import { readSpec } from '../generator/planning/spec-file.js';
import { INCIDENT_NUMBERS, type IncidentSource } from '../harness/episodes/source.js';
import { liveKeys } from '../harness/live/choose-live.js';
import { holdOutOf, namesIn } from './hold-out.js';
import { inOwnTestbed } from './made-testbed.js';

type SourceOptions = OptionsOf<typeof EPISODES> & Supervision;

const AHEAD = 8;

/** The open cases of a testbed, over and over. Unless they are live, it reads only the public half. */
export async function testbedSource(path: string, options: SourceOptions): Promise<IncidentSource> {
  const { partition = 'train' } = options;
  if (!isOpen(partition))
    throw new InputError(
      `Episodes give out their labels, so they come from train or validation, never "${partition}".`,
    );
  if (options.holdOutStacks?.length)
    throw new InputError("--hold-out-stack needs --spec, since a testbed's cases already have their stacks.");
  if (options.redis !== undefined || options.ahead !== undefined)
    throw new InputError("--redis and --ahead need --spec, since a testbed's cases are already made.");
  const testbed = new PublicTestbed(path);
  refuseAltered(testbed, { hidden: options.live === true });
  const open = testbed.validationLabels();
  const offered = open.filter((label) => label.partition === partition && !label.unresolved);
  if (offered.length === 0) {
    const other = open.find((label) => label.partition !== partition)?.partition;
    throw new InputError(
      `${path} has no ${partition} cases. ${other ? `Add --partition ${other}, or give` : 'Give'} --spec in its place to draw new ones.`,
    );
  }
  const holdOut = await holdOutOf(options, namesIn(open), () => loadCatalog(options.catalog));
  const labels = offered.filter((label) => !holdOut.covers(label));
  if (labels.length === 0) throw new InputError(`Nothing is left to draw: every ${partition} case is held out.`);
  if (labels.length < offered.length)
    options.onNotice?.(`${offered.length - labels.length} of the ${offered.length} ${partition} cases are held out.`);
  if (options.live)
    liveKeys(
      { live: true },
      testbed,
      labels.map(({ case_id }) => case_id),
    );
  const digests = new Map(testbed.index.map(({ case_id, sha256 }) => [case_id, sha256]));
  const rotation = new Rotation(labels, options.seed ?? testbed.fingerprint);
  return {
    prompt: testbed.benchmark.prompt,
    protocol: testbed.benchmark.limits,
    async incident(n, difficulty) {
      const label = rotation.at(n, difficulty);
      const files = storedFiles(testbed.caseDir(label.case_id));
      return {
        label,
        packed: { files, sha256: digests.get(label.case_id) ?? '' },
        inTestbed: (use) => use(testbed.publicDir),
      };
    },
    close: async () => {},
  };
}

/** New incidents of a spec, each made and checked as a testbed's case is. */
export async function specSource(name: string, options: SourceOptions, workers: number): Promise<IncidentSource> {
  const { seed = randomBytes(16).toString('hex'), ahead = AHEAD, holdOutStacks = [], redis, onNotice } = options;
  if (options.partition)
    throw new InputError('--partition is for a testbed. Every incident of --spec is for training.');
  const whole = await loadCatalog(options.catalog);
  const { spec, file } = readSpec(name, whole, options.catalog);
  const tooLarge = oversize(spec, whole);
  if (tooLarge) throw file.error(['window'], tooLarge);
  const catalog = catalogFor(spec, whole);
  const onPlatform = hasPlatform(spec, catalog);
  if (holdOutStacks.length > 0 && !onPlatform)
    throw new InputError('--hold-out-stack needs a spec on a platform, such as expert. This one has a single stack.');
  if (options.live && !onPlatform) throw new InputError('--live needs a spec on a platform, such as expert.');
  const spoken = withoutStacks(catalog, holdOutStacks);
  const offered = {
    faults: spec.faults ?? catalog.faults.map(({ id }) => id),
    systems: [...spec.systems.named, ...(spec.systems.generated_share > 0 ? [GENERATED_SYSTEM] : [])],
  };
  const holdOut = await holdOutOf(options, offered, async () => whole);
  const design = new Design(spec, catalog, seed, holdOut, onNotice);
  const supply = await Supply.open(
    design,
    {
      spec: design.spec,
      heldOutFaults: [...holdOut.faults],
      catalog,
      catalogDigest: catalogDigest(catalog),
      runtime: 'virtual',
      heldOutStacks: holdOutStacks,
    },
    { ahead, workers, redis, onNotice },
  );
  const generation: Generation = {
    format_version: FORMAT_VERSION,
    // A case's record holds its scenario, so the secret need not be written down.
    seed: '',
    seed_chosen: false,
    runtime: 'virtual',
    simulator_version: simulatorVersionFor(spec, catalog),
    spec,
    excluded_families: [],
    catalog_digest: catalogDigest(spoken),
    catalog: spoken,
  };
  return {
    prompt: onPlatform ? PLATFORM_PROMPTS : PROMPTS,
    protocol: spec.protocol,
    async incident(n, difficulty) {
      const made = await supply.take(n, difficulty, n < INCIDENT_NUMBERS);
      const packed = { files: made.publicFiles, sha256: made.draw.sha256 };
      return { label: made.draw.label, packed, inTestbed: (use) => inOwnTestbed(made, generation, use) };
    },
    close: () => supply.close(),
  };
}
