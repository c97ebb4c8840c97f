// What a platform's testbed is made of, against what `expert` promises.
//   node dist/bench/composition.js TESTBED
// It exits with 1 if a target is missed.
import { entitiesOf } from '../contract/relations.js';
import { HiddenTestbed, PublicTestbed } from '../contract/testbed.js';
import { isMet, markdownTable, type Target, targetsTable } from './difficulty/targets.js';
import { yieldTable, yieldTargets } from './difficulty/yield.js';
import { evidenceSizes } from './evidence-sizes.js';
import { lookAlikes } from './look-alikes.js';

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Give a testbed, such as one from: faultbed generate --spec expert --out TESTBED');

const testbed = new PublicTestbed(folder);
const hidden = new HiddenTestbed(testbed);
const draws = { kept: hidden.labels(), rejected: hidden.rejections() };
const faulty = draws.kept
  .filter(({ fault }) => fault !== null)
  .map((label) => {
    const { topology } = testbed.evidence(label.case_id);
    const kinds = entitiesOf(topology);
    const kindOf = (entity?: string | null) => kinds.get(entity ?? '') ?? 'unknown';
    return { ...label, size: topology.components.length, kind: kindOf(label.component), siteKind: kindOf(label.site) };
  });
const alike = lookAlikes(
  faulty.flatMap(({ case_id, fault, site, siteKind, component, kind }) => {
    const changed = hidden.record(case_id)?.changed;
    return fault && site && changed
      ? { fault, site, siteKind, blamed: component === site ? 'the site' : kind, changed }
      : [];
  }),
);
const shareOf = (holds: (one: (typeof faulty)[number]) => boolean) => faulty.filter(holds).length / faulty.length;

const targets: Target[] = [
  ...yieldTargets(draws),
  {
    what: 'The cause is not the site',
    share: shareOf(({ component, site }) => site != null && component !== site),
    bound: 'at least',
    limit: 0.7,
  },
  {
    what: 'Blamed on a node or zone',
    share: shareOf(({ kind }) => kind === 'node' || kind === 'zone'),
    bound: 'at most',
    limit: 1 / 3,
  },
  {
    what: 'Of 20 to 80 components',
    share: shareOf(({ size }) => size >= 20 && size <= 80),
    bound: 'at least',
    limit: 1,
  },
];
const counts = markdownTable(
  ['Cases', 'With a fault', 'In validation', 'Different faults'],
  [
    [
      draws.kept.length,
      faulty.length,
      draws.kept.filter(({ partition }) => partition === 'validation').length,
      new Set(faulty.map(({ fault }) => fault)).size,
    ].map(String),
  ],
);
console.log([yieldTable(draws), counts, evidenceSizes(testbed), alike.table, targetsTable(targets)].join('\n\n'));
process.exitCode = targets.every(isMet) && alike.met ? 0 : 1;
