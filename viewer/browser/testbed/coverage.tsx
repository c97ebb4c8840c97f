import type { CoverageTable, TestbedFacts } from '../../site-data.js';
import { HeatMap } from '../parts/heat-map.js';
import { Section } from '../parts/section.js';
import { link } from '../route.js';

function Counts({
  categories,
  table: { by, columns, counts, openOnly },
}: {
  categories: string[];
  table: CoverageTable;
}) {
  const most = Math.max(1, ...counts.flat());
  return (
    <Section
      title={`Cases by ${by}`}
      note={openOnly ? 'Only those whose labels are public.' : 'Every case of the testbed.'}
    >
      {columns.length === 0 ? (
        <p class="empty">Every label is secret.</p>
      ) : (
        <HeatMap
          corner="Category"
          rows={categories}
          columns={columns.map(({ title }) => title)}
          cell={(row, column) => {
            const cases = counts[row]?.[column];
            if (!cases) return openOnly ? { text: '0' } : { text: 'gap', heat: 0.15, warm: true, title: 'No case' };
            const href = link('cases', { category: categories[row], [by]: columns[column]?.value, causes: 1 });
            return { text: String(cases), heat: (0.5 * cases) / most, href };
          }}
        />
      )}
    </Section>
  );
}

export function Coverage({ coverage, benchmark }: TestbedFacts) {
  return (
    <div class="columns">
      {coverage.map((table) => (
        <Counts key={table.by} categories={Object.keys(benchmark.categories)} table={table} />
      ))}
    </div>
  );
}
