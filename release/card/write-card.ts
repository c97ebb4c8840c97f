import type { Card, CardBlock } from '../../contract/card.js';
import { FORMAT_VERSION } from '../../contract/format.js';
import { type CardFacts, list, table, text } from './blocks.js';
import { gaps, origin } from './data.js';
import { capability, estimands, metrics, purpose } from './measurement.js';

function version({ manifest }: CardFacts): CardBlock[] {
  return [
    ...table(
      ['Part', 'Version or SHA-256'],
      [
        ...Object.entries(manifest.versions).map(([part, value]) => [part, value ?? 'none']),
        ['released', manifest.released_at],
        ['fingerprint', manifest.fingerprint],
        ['seed commitment', manifest.seed_commitment ?? 'none'],
        ['hidden manifest', manifest.hidden_manifest_sha256],
      ],
    ),
    ...text('manifest.json has the SHA-256 of every public file. From the folder that holds public/:'),
    {
      kind: 'commands',
      lines: [
        'faultbed verify .',
        'faultbed run . --command "python /path/to/agent.py" --out ../run',
        'faultbed score ../run',
      ],
    },
    ...text(
      'Scoring a test run needs the hidden half, so send the run to the owner. A run with --partition validation scores anywhere.',
    ),
  ];
}

function changes({ manifest: { history } }: CardFacts): CardBlock[] {
  return [
    ...history.toReversed().flatMap(({ release, released_at, bump, changes }) => {
      const lead = `${release}, ${released_at.slice(0, 10)}`;
      if (bump === null) return text(`${lead}: the first release.`);
      return changes.length > 0
        ? list(`${lead}, a ${bump} change:`, changes)
        : text(`${lead}: no case, label or contract changed.`);
    }),
    ...text(
      'Within one major version, the same answers get the same score. Across major versions scores are not comparable: ' +
        '"faultbed rescore" carries a run over where its input is unchanged, and "faultbed bridge" shows how far reference agents move.',
    ),
  ];
}

const SECTIONS: [string, (facts: CardFacts) => CardBlock[]][] = [
  ['Purpose, users and decisions', purpose],
  ['Capability, task and population', capability],
  ['Metrics and their limits', metrics],
  ['Estimands, sampling and uncertainty', estimands],
  ['Data origin, labels and partitions', origin],
  ['Coverage gaps, training overlap and restrictions', gaps],
  ['Version, hashes and how to run it', version],
  ['Changes and comparability', changes],
];

export function writeCard(facts: CardFacts): Card {
  return {
    format_version: FORMAT_VERSION,
    title: `${facts.manifest.name} ${facts.manifest.versions.testbed}`,
    sections: SECTIONS.map(([heading, write]) => ({ heading, blocks: write(facts) })),
  };
}
