import type { CaseRow } from '../../site-data.js';
import { Mark } from '../parts/mark.js';
import { RunFlags } from '../parts/run-flags.js';
import { Tally } from '../parts/tally.js';
import { link, numberParam, type Params, useRoute } from '../route.js';
import { useSite } from '../site.js';
import { answerText, outcomeOf } from './case-filter.js';

function Solved({ row, href }: { row: CaseRow; href: string }) {
  const outcomes = row.answers.flatMap((answers) => outcomeOf(answers) ?? []);
  const right = outcomes.filter((outcome) => outcome === 'right').length;
  return outcomes.length === 0 ? null : (
    <a href={href}>
      <Tally share={right / outcomes.length} text={`${right} of ${outcomes.length}`} />
    </a>
  );
}

export function CaseTable({ rows }: { rows: CaseRow[] }) {
  const { params } = useRoute();
  const { runs } = useSite();
  const causes = params.has('causes');
  const [a, b] = [numberParam(params, 'a'), numberParam(params, 'b')];
  const chosen = [...new Set([a, b])].filter((run) => run !== undefined);
  // Which agents were right can tell the cause, as when the one that always says "none" is. So a blind list counts them.
  const columns = chosen.length > 0 || !causes ? chosen : [...runs.keys()];
  const tallied = columns.length === 0 && runs.length > 0;
  const open = (id: string, more: Params) =>
    link(`cases/${id}`, { a, b, reveal: causes ? 1 : null, list: params.toString(), ...more });

  function cell({ id, answers }: CaseRow, run: number) {
    if (!answers[run]?.length) return null;
    const [outcome, answer] = [outcomeOf(answers[run]), answerText(answers[run])];
    // A right answer is the cause, so answers stay out of a blind list.
    const text = causes && chosen.length > 0 ? answer : undefined;
    return (
      <a href={open(id, { tab: 'attempts', ...(chosen.length < 2 && { a: run }) })} title={causes ? answer : undefined}>
        {outcome ? <Mark outcome={outcome} text={text} /> : answer}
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
            {!causes && <th>System</th>}
            <th>Difficulty</th>
            {tallied && <th>Agents that were right</th>}
            {causes && <th>Category</th>}
            {causes && <th>Cause</th>}
            {columns.map((run) => (
              <th key={run} class={chosen.length > 0 ? undefined : 'centred'}>
                {runs[run]?.name} {runs[run] && <RunFlags run={runs[run]} />}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id}>
              <td>
                <a href={open(row.id, chosen.length > 1 ? { tab: 'attempts' } : {})}>
                  <code>{row.id}</code>
                </a>
              </td>
              <td class="muted">{row.partition}</td>
              {row.open ? (
                <>
                  {!causes && <td class="muted">{row.label?.system}</td>}
                  <td class="muted">{row.label?.difficulty}</td>
                  {tallied && (
                    <td>
                      <Solved row={row} href={open(row.id, { tab: 'attempts' })} />
                    </td>
                  )}
                  {causes && <td class="muted">{row.label?.category}</td>}
                  {causes && (
                    <td>
                      {row.label?.cause_id} {row.label?.unresolved && <span class="chip warn">unresolved</span>}
                    </td>
                  )}
                  {columns.map((run) => (
                    <td key={run} class={chosen.length > 0 ? undefined : 'centred'}>
                      {cell(row, run)}
                    </td>
                  ))}
                </>
              ) : (
                <td class="muted" colSpan={columns.length + (causes ? 3 : 2) + Number(tallied)}>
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
