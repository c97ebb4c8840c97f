import type { CaseRow, CoverageTable, TestbedFacts } from '../../site-data.js';
import { filterCases } from '../cases/case-filter.js';
import { Await } from '../parts/await.js';
import { HeatMap } from '../parts/heat-map.js';
import { Section } from '../parts/section.js';
import { link } from '../route.js';
import { useCases } from '../site.js';

interface Props {
  categories: string[];
  table: CoverageTable;
  rows: CaseRow[];
}

function Counts({ categories, table: { by, columns, counts, openOnly }, rows }: Props) {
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
            const filter = { category: categories[row] ?? '', [by]: columns[column]?.value ?? '', causes: '1' };
            // A count may be of cases that this report leaves out, or whose labels it withholds.
            const href =
              filterCases(rows, new URLSearchParams(filter)).length === cases ? link('cases', filter) : undefined;
            return { text: String(cases), heat: (0.5 * cases) / most, href };
          }}
        />
      )}
    </Section>
  );
}

export function Coverage({ coverage, benchmark }: TestbedFacts) {
  const rows = useCases();
  return (
    <Await data={rows}>
      {(value) => (
        <div class="columns">
          {coverage.map((table) => (
            <Counts key={table.by} categories={Object.keys(benchmark.categories)} table={table} rows={value} />
          ))}
        </div>
      )}
    </Await>
  );
}
