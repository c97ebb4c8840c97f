import { useMemo } from 'preact/hooks';
import type { CaseRow, ListedFailure } from '../../site-data.js';
import { usePage } from '../arrival.js';
import { downloadCsv } from '../download.js';
import { count } from '../format.js';
import { load, useLoaded } from '../loading.js';
import { Await } from '../parts/await.js';
import { Choice, FilterChip, type Option, Search, Toggle } from '../parts/filters.js';
import { adjust, numberParam, useRoute } from '../route.js';
import { useCases, useSite } from '../site.js';
import { columnsOf, csvColumns } from './case-columns.js';
import { answeringRuns, filterCases, LABEL_FILTERS, OUTCOMES } from './case-filter.js';
import { CaseTable } from './case-table.js';
import { failureFilters, withFailure } from './failure-filter.js';

const PAGE_ROWS = 100;
const FIRST_PAGE = { page: null };
const NO_FAILURES: ListedFailure[] = [];
const LIVE_OUTCOMES = ['live', 'resolved'];

function Filters({ rows }: { rows: CaseRow[] }) {
  const { params } = useRoute();
  const { runs, boards } = useSite();
  const outcomes = OUTCOMES.filter(
    ([name]) => !LIVE_OUTCOMES.includes(name) || boards.some(({ protocol }) => protocol.live),
  ).map(([name, title]): Option => [name, title]);
  const agents = useMemo(() => answeringRuns(rows).map((run): Option => [String(run), runs[run]?.name ?? '']), [rows]);
  const valuesOf = (pick: (row: CaseRow) => string | null | undefined) =>
    [...new Set(rows.flatMap((row) => pick(row) ?? []))].sort();
  return (
    <div class="toolbar">
      <Search param="q" label="Find a case" clears={FIRST_PAGE} />
      <Choice
        param="partition"
        label="Partition"
        any="Any partition"
        options={valuesOf((row) => row.partition)}
        clears={FIRST_PAGE}
      />
      {LABEL_FILTERS.map((field) => {
        const options = valuesOf((row) => row.label?.[field]);
        const useful = params.has(field) || (options.length > 1 && field !== 'system');
        return (
          useful && (
            <Choice
              key={field}
              param={field}
              label={field}
              any={`Any ${field}`}
              options={options}
              clears={FIRST_PAGE}
            />
          )
        );
      })}
      {agents.length > 0 && (
        <Choice param="a" label="Agent" any="Every agent" options={agents} clears={{ b: null, page: null }} />
      )}
      {agents.length > 0 && (
        <Choice param="outcome" label="Outcome" any="Any outcome" options={outcomes} clears={FIRST_PAGE} />
      )}
      {agents.length > 1 && params.has('a') && (
        <Choice param="b" label="Second agent" any="Beside…" options={agents} clears={FIRST_PAGE} />
      )}
      {params.has('b') && (
        <Choice
          param="b-outcome"
          label="Second agent’s outcome"
          any="Any outcome"
          options={outcomes}
          clears={FIRST_PAGE}
        />
      )}
      {agents.length > 1 && <Toggle param="disagree" label="Where they disagree" />}
      {params.has('faulty') && <FilterChip text="with a fault" clears={{ faulty: null }} />}
      {params.has('hops') && <FilterChip text={`hops: ${params.get('hops')}`} clears={{ hops: null }} />}
      {failureFilters(params).map(({ param, text }) => (
        <FilterChip key={param} text={text} clears={{ [param]: null }} />
      ))}
      {params.has('truth') && <FilterChip text={`really ${params.get('truth')}`} clears={{ truth: null }} />}
      {params.has('answered') && <FilterChip text={`answered ${params.get('answered')}`} clears={{ answered: null }} />}
    </div>
  );
}

function Cases({ rows, failures }: { rows: CaseRow[]; failures: ListedFailure[] }) {
  const { params } = useRoute();
  const { runs, withheld } = useSite();
  const listed = useMemo(() => withFailure(filterCases(rows, params), failures, params), [rows, failures, params]);
  const pages = Math.max(1, Math.ceil(listed.length / PAGE_ROWS));
  const page = Math.max(1, Math.min(pages, numberParam(params, 'page') ?? 1));
  const columns = useMemo(() => columnsOf(rows, params), [rows, params]);
  usePage();

  return (
    <main class="page">
      <header class="page-header">
        <div class="grow">
          <h1>Cases</h1>
          <p class="muted" role="status">
            {listed.length < rows.length && `${listed.length.toLocaleString('en')} of `}
            {count(rows.length, 'case')}.{' '}
            {!params.has('causes') && 'Each opens blind, so that you can try the diagnosis.'}
          </p>
        </div>
        <Toggle param="causes" label="Show the causes" />
        <button type="button" onClick={() => downloadCsv('cases.csv', csvColumns(columns, runs), listed)}>
          CSV
        </button>
      </header>
      {withheld > 0 && (
        <p class="notice">
          The labels of {count(withheld, 'case')} are secret, so this report has neither those nor the agents’ answers
          to them, and filters on either leave them out. <code>--reveal</code> includes them.
        </p>
      )}
      <section class="card" aria-label="Cases">
        <Filters rows={rows} />
        {listed.length > 0 ? (
          <CaseTable columns={columns} rows={listed.slice((page - 1) * PAGE_ROWS, page * PAGE_ROWS)} />
        ) : (
          <p class="empty">No case matches.</p>
        )}
        {pages > 1 && (
          <nav class="toolbar pager" aria-label="Pages">
            <button type="button" disabled={page === 1} onClick={() => adjust({ page: page - 1 })}>
              Previous
            </button>
            Page {page} of {pages}
            <button type="button" disabled={page === pages} onClick={() => adjust({ page: page + 1 })}>
              Next
            </button>
          </nav>
        )}
      </section>
    </main>
  );
}

export function CasesView() {
  const asked = failureFilters(useRoute().params).length > 0;
  const failures = useLoaded(() => (asked ? load('failures') : undefined), `${asked}`, useSite().revision);
  return (
    <Await data={useCases()}>
      {(rows) => (
        <Await data={asked ? failures : { ...failures, value: NO_FAILURES }}>
          {(known) => <Cases rows={rows} failures={known} />}
        </Await>
      )}
    </Await>
  );
}
