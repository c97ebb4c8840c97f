import type { CaseRow } from '../../site-data.js';
import { percent } from '../format.js';
import { Mark } from '../parts/mark.js';
import { RunFlags } from '../parts/run-flags.js';
import { Tally } from '../parts/tally.js';
import { link, numberParam, type Params, useRoute } from '../route.js';
import { useSite } from '../site.js';
import { type CaseColumns, tallyOf } from './case-columns.js';
import { answerText, harmAvoidedOf, outcomeOf } from './case-filter.js';

const TITLES = { system: 'System', difficulty: 'Difficulty', category: 'Category', cause_id: 'Cause' };

function Solved({ row, href }: { row: CaseRow; href: string }) {
  const tally = tallyOf(row);
  return (
    <td>
      {tally && (
        <a href={href}>
          <Tally {...tally} />
        </a>
      )}
    </td>
  );
}

export function CaseTable({ rows, columns }: { rows: CaseRow[]; columns: CaseColumns }) {
  const { params } = useRoute();
  const summaries = useSite().runs;
  const { causes, fields, runs, chosen, tallied, live } = columns;
  const [a, b] = [numberParam(params, 'a'), numberParam(params, 'b')];
  const paired = chosen && runs.length > 1;
  const look = chosen ? undefined : 'centred';
  const open = (id: string, more: Params) =>
    link(`cases/${id}`, { a, b, reveal: causes ? 1 : null, list: params.toString(), ...more });

  function cell({ id, answers }: CaseRow, run: number) {
    if (!answers[run]?.length) return null;
    const [outcome, answer] = [outcomeOf(answers[run]), answerText(answers[run])];
    // A right answer is the cause, so answers stay out of a blind list.
    const text = causes && chosen ? answer : undefined;
    const avoided = live.includes(run) ? harmAvoidedOf(answers[run]) : undefined;
    return (
      <a href={open(id, { tab: 'attempts', ...(!paired && { a: run }) })} title={causes ? answer : undefined}>
        {outcome ? <Mark outcome={outcome} text={text} /> : answer}
        {avoided !== undefined && <small class="muted"> {percent(avoided, 0)} avoided</small>}
      </a>
    );
  }

  return (
    <div class="scrolls">
      <table class="case-table">
        <thead>
          <tr>
            <th>Case</th>
            <th>Partition</th>
            {fields.map((field) => (
              <th key={field}>{TITLES[field]}</th>
            ))}
            {tallied && <th>Agents that were right</th>}
            {runs.map((run) => (
              <th key={run} class={look}>
                {summaries[run]?.name} {summaries[run] && <RunFlags run={summaries[run]} />}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id}>
              <td>
                <a href={open(row.id, paired ? { tab: 'attempts' } : {})}>
                  <code>{row.id}</code>
                </a>
              </td>
              <td class="muted">{row.partition}</td>
              {row.open ? (
                <>
                  {fields.map((field) => (
                    <td key={field} class={field === 'cause_id' ? undefined : 'muted'}>
                      {row.label?.[field]}{' '}
                      {field === 'cause_id' && row.label?.unresolved && <span class="chip warn">unresolved</span>}
                    </td>
                  ))}
                  {tallied && <Solved row={row} href={open(row.id, { tab: 'attempts' })} />}
                  {runs.map((run) => (
                    <td key={run} class={look}>
                      {cell(row, run)}
                    </td>
                  ))}
                </>
              ) : (
                <td class="muted" colSpan={runs.length + fields.length + Number(tallied)}>
                  withheld
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
