import { useMemo } from 'preact/hooks';
import type { CaseRow } from '../../site-data.js';
import { filterCases } from '../cases/case-filter.js';
import { clock, duration } from '../format.js';
import { link, useRoute } from '../route.js';
import { GuessForm } from './guess-form.js';
import type { Incident } from './incident.js';

/** Steps through the list that led here, which the `list` parameter describes. */
function Stepper({ row, rows }: { row: CaseRow; rows: CaseRow[] }) {
  const { params } = useRoute();
  const list = params.get('list') ?? '';
  const filter = new URLSearchParams(list);
  const listed = useMemo(() => filterCases(rows, filter), [rows, list]);
  const position = listed.indexOf(row);
  const kept = {
    list,
    // A citation is a detour from the attempts.
    tab: params.get('tab') === 'attempts' || params.has('cited') ? 'attempts' : null,
    a: params.get('a'),
    b: params.get('b'),
  };
  const step = (by: number, label: string, glyph: string) => {
    const next = listed[position + by];
    // Only a list that showed the causes leads to revealed cases. Otherwise each one starts blind.
    const address = next && link(`cases/${next.id}`, { ...kept, reveal: filter.get('causes') });
    return (
      <a class="button" href={address} aria-label={label} aria-disabled={!next}>
        {glyph}
      </a>
    );
  };
  return (
    <nav class="segments" aria-label="Cases">
      {step(-1, 'Previous case', '‹')}
      <a class="button" href={link('cases', Object.fromEntries(filter))}>
        {position < 0 ? 'List' : `${position + 1} of ${listed.length}`}
      </a>
      {step(1, 'Next case', '›')}
    </nav>
  );
}

export function CaseHeader({ incident, row, rows }: { incident: Incident; row: CaseRow; rows: CaseRow[] }) {
  const { task, startMs, endMs, reportedMs } = incident;
  return (
    <header class="case-header">
      <Stepper row={row} rows={rows} />
      <h1>
        Case <code>{row.id}</code>
      </h1>
      <span class="chip">{row.partition}</span>
      <span class="muted grow">
        {duration(endMs - startMs)} of evidence, {task.alert ? `alert on ${task.alert.journey}` : 'reported'} at{' '}
        {clock(reportedMs)}
        {task.missing_signals?.length ? `. Not recorded: ${task.missing_signals.join(', ')}` : ''}
      </span>
      {row.label ? (
        <GuessForm task={task} />
      ) : (
        <span class="chip">The cause of a {row.partition} case is not in this report</span>
      )}
    </header>
  );
}
