// Whether real PostgreSQL and Redis move their exporters' metrics as the model does.
//   node dist/bench/exporters/main.js
// It needs PostgreSQL's programs, redis-server, postgres_exporter and redis_exporter, and takes three minutes.
import { markdownTable } from '../difficulty/targets.js';
import { platformCase } from '../platform-case.js';
import { directionOf, type Observation, POSTGRESQL, REDIS, type Watched } from './directions.js';
import type { Later } from './observe.js';
import { observeEviction } from './real-cache.js';
import { observeDatabase, TROUBLES } from './real-database.js';

const SETTLING_MS = 30_000;

const EXPERIMENTS: [fault: string, Watched[], (later: Later) => Promise<Observation>][] = [
  ['lock-contention', POSTGRESQL, (later) => observeDatabase(later, TROUBLES.lock)],
  ['dropped-index', POSTGRESQL, (later) => observeDatabase(later, TROUBLES.index)],
  ['connection-hog', POSTGRESQL, (later) => observeDatabase(later, TROUBLES.connections)],
  ['replica-lag', POSTGRESQL, (later) => observeDatabase(later, TROUBLES.lag)],
  ['cache-eviction', REDIS, observeEviction],
];

/** The kiosk has one database and one cache. */
async function modelled(fault: string): Promise<Observation> {
  const { scenario, evidence } = await platformCase(fault, { window: { evidence_s: 600 } });
  const { epochMs, onsetUs, windowEndUs } = scenario.timeline;
  const onsetMs = epochMs + onsetUs / 1000;
  return {
    series: evidence.series?.flatMap(({ series }) => series) ?? [],
    before: [epochMs, onsetMs],
    after: [onsetMs + SETTLING_MS, epochMs + windowEndUs / 1000],
  };
}

async function inEarnest(experiment: (later: Later) => Promise<Observation>): Promise<Observation> {
  const undos: (() => unknown)[] = [];
  try {
    return await experiment((undo) => undos.unshift(undo));
  } finally {
    for (const undo of undos) await undo();
  }
}

const cells = new Map<Watched, Record<string, string>>();
const tally = { alike: 0, all: 0, opposite: 0 };
for (const [fault, metrics, experiment] of EXPERIMENTS) {
  const both = [await inEarnest(experiment), await modelled(fault)];
  for (const watched of metrics) {
    const [real, model] = both.map((observation) => directionOf(observation, watched));
    cells.set(watched, { ...cells.get(watched), [fault]: real === model ? `${real}` : `**${real} / ${model}**` });
    tally.all++;
    if (real === model) tally.alike++;
    else if (real !== 'still' && model !== 'still') tally.opposite++;
  }
}
const faults = EXPERIMENTS.map(([fault]) => fault);
const rows = Array.from(cells, ([{ name, labels = {} }, own]) => [
  [`\`${name}\``, ...Object.values(labels)].join(', '),
  ...faults.map((fault) => own[fault] ?? ''),
]);
console.log(markdownTable(['Real / model', ...faults], rows));
console.log(`\n${tally.alike} of ${tally.all} are alike, and ${tally.opposite} move in opposite directions.`);
