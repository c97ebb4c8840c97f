import type { Benchmark } from '../../../contract/benchmark.js';
import type { Card, CardBlock } from '../../../contract/card.js';
import type { TestbedFacts } from '../../site-data.js';
import { PlainTable } from '../parts/plain-table.js';

const text = (words: string): CardBlock => ({ kind: 'text', text: words });

/** Only a release has a card. Until then, the contract says what it can. */
function sectionsOf(benchmark: Benchmark): Card['sections'] {
  const { purpose, task, population, exclusions, metric, methodology, licence, sources = [], limits } = benchmark;
  const protocol = Object.entries(limits).map(([name, value]) => [name, String(value ?? 'no limit')]);
  const sections: Card['sections'] = [
    { heading: 'Purpose', blocks: [text(purpose)] },
    { heading: 'Task and population', blocks: [text(task), text(population)] },
    { heading: 'Left out', blocks: exclusions.length > 0 ? [{ kind: 'list', items: exclusions }] : [] },
    { heading: 'Scoring', blocks: [metric.definition, methodology.estimate, methodology.interval].map(text) },
    { heading: 'Sources', blocks: sources.map(({ name, credit, labels }) => text(`${name}: ${credit} ${labels}`)) },
    { heading: 'Protocol', blocks: [{ kind: 'table', header: ['Limit', 'Value'], rows: protocol }] },
    { heading: 'Licence', blocks: [text(licence)] },
  ];
  return sections.filter(({ blocks }) => blocks.length > 0);
}

function Block({ block }: { block: CardBlock }) {
  if (block.kind === 'text') return <p>{block.text}</p>;
  if (block.kind === 'commands') return <pre>{block.lines.join('\n')}</pre>;
  if (block.kind === 'table') return <PlainTable header={block.header} rows={block.rows} />;
  return (
    <ul>
      {block.items.map((item, i) => (
        <li key={i}>{item}</li>
      ))}
    </ul>
  );
}

export function BenchmarkCard({ card, benchmark }: TestbedFacts) {
  return (
    <>
      {!card && (
        <p class="notice">
          This is the testbed’s contract. <code>faultbed freeze</code> writes the full benchmark card.
        </p>
      )}
      <article class="card benchmark-card">
        {(card?.sections ?? sectionsOf(benchmark)).map(({ heading, blocks }) => (
          <section key={heading}>
            <h2>{heading}</h2>
            <div>
              {blocks.map((block, i) => (
                <Block key={i} block={block} />
              ))}
            </div>
          </section>
        ))}
      </article>
    </>
  );
}
