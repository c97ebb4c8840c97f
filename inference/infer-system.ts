import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import writeFileAtomic from 'write-file-atomic';
import { Document, isScalar, visit } from 'yaml';
import { equip } from '../contract/equip.js';
import { InputError } from '../contract/errors.js';
import { layoutOf } from '../contract/layout.js';
import type { INFER } from '../contract/options/catalog.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { Supervision } from '../contract/progress.js';
import { MAX_REQUESTS_PER_S, nameSchema, type SystemInput, systemSchema } from '../contract/system.js';
import { SpoolFolder } from '../importer/draft/spool.js';
import { Ledger, type RowAccount } from '../importer/ledger.js';
import { newScratch } from '../jobs/scratch.js';
import { assumptionsOf } from './assumptions.js';
import { calibrate, type Fit, measureFit } from './fit.js';
import { modelOf } from './model.js';
import { Observations, plainName } from './observations.js';
import { readTraces } from './read-traces.js';
import { systemOf } from './sizing.js';
import { visitsOf } from './visits.js';

export interface InferOptions extends OptionsOf<typeof INFER>, Supervision {}

export interface InferredSystem {
  out: string;
  id: string;
  traces: number;
  spans: RowAccount;
  components: number;
  operations: number;
  journeys: number;
  assumptions: string[];
  fit: Fit;
}

async function observe(paths: string[], { signal, onNotice }: Supervision) {
  const scratch = newScratch('faultbed-infer');
  const [ledger, seen] = [new Ledger(randomUUID(), signal), new Observations()];
  let traces = 0;
  try {
    for (const spans of await readTraces(paths, new SpoolFolder(scratch), ledger, onNotice)) {
      if (traces++ % 1000 === 0) await setImmediate(undefined, { signal });
      const { whole, broken } = visitsOf(spans);
      for (const entry of whole) seen.addEntry(entry, seen.entries);
      for (const entry of broken) seen.addEntry(entry, seen.orphans);
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  if (seen.operations.size === 0) throw new InputError(`${paths.join(', ')}: no span is of a request that was served.`);
  return { seen, traces, spans: ledger.account };
}

function yamlOf(system: SystemInput, assumptions: string[]): string {
  const document = new Document(system);
  const wrapped = (text: string) =>
    text
      .replace(/\s+/g, ' ')
      .replace(/(.{1,110})(?: |$)/g, '   $1\n')
      .slice(3);
  document.commentBefore = ` Inferred from traces. What it assumes:\n${assumptions
    .map((text) => ` - ${wrapped(text)}`)
    .join('')
    .trimEnd()}`;
  visit(document, {
    Map(_key, node) {
      node.flow = node.items.every(({ value }) => isScalar(value));
    },
  });
  return document.toString({ lineWidth: 0 });
}

/** Traces do not tell of nodes, so these are the usual ones, written out to be edited. */
function onPlatform(system: SystemInput): SystemInput {
  const { zones, nodes } = layoutOf(equip(systemSchema.parse(system)));
  return { ...system, platform: { zones: zones.length, nodes: nodes.length } };
}

export async function inferSystem(options: InferOptions): Promise<InferredSystem> {
  const { out, requestsPerS, id = plainName(basename(out).replace(/\.ya?ml$/i, '')) } = options;
  if (existsSync(out)) throw new InputError(`${out} exists already. Remove it, or choose another --out.`);
  if (!/\.ya?ml$/i.test(out))
    throw new InputError(`--out names the file to write, as in ${join(out, 'systems', 'mine.yaml')}.`);
  if (!nameSchema.safeParse(id).success)
    throw new InputError(`The id "${id}" may hold only letters, digits, "-" and "_".`);
  if (requestsPerS !== undefined && !(requestsPerS > 0 && requestsPerS <= MAX_REQUESTS_PER_S)) {
    throw new InputError(`${requestsPerS} requests a second is outside the limits of 0 to ${MAX_REQUESTS_PER_S}.`);
  }
  const { seen, traces, spans } = await observe(options.traces, options);
  const model = modelOf(seen, requestsPerS);
  await calibrate(model, seen, options);
  const [fit, assumptions] = [measureFit(model, seen), assumptionsOf(seen, model)];
  mkdirSync(dirname(out), { recursive: true });
  writeFileAtomic.sync(
    out,
    yamlOf(options.platform ? onPlatform(systemOf(model, id)) : systemOf(model, id), assumptions),
  );
  const sizes = {
    components: model.components.size,
    operations: model.operations.size,
    journeys: model.journeys.length,
  };
  return { out, id, traces, spans, ...sizes, assumptions, fit };
}
