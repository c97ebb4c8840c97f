import type { Board } from '../../boards.js';
import { count, dollars, duration, MISSING, percent } from '../format.js';
import { RunFlags } from '../parts/run-flags.js';
import { useSite } from '../site.js';
import { type BoardProps, casesLink, intervalText, type NamedRow } from './board.js';
import { type Headline, headlineOf } from './headline.js';

/** Where a share lies along the bar. */
const along = ({ least }: Headline, share: number | null) => (100 * ((share ?? 0) - least)) / (1 - least);

function IntervalBar({ board, row }: { board: Board; row: NamedRow }) {
  const headline = headlineOf(board);
  const { estimate, low, high } = headline.of(row);
  const label = `${row.name}: ${percent(estimate)}, ${intervalText(headline.of(row))}`;
  const at = (share: number | null) => ({ left: `${along(headline, share)}%` });
  return (
    <a class="interval" href={casesLink(board, row)} title={label} aria-label={label} tabIndex={-1}>
      {headline.chance !== null && <i class="floor chance" style={at(headline.chance)} />}
      <i class="floor" style={at(headline.idle.share)} />
      {low !== null && high !== null && (
        <i class="range" style={{ ...at(low), right: `${100 - along(headline, high)}%` }} />
      )}
      {estimate !== null && <i class="estimate" style={at(estimate)} />}
    </a>
  );
}

function tiesText(row: NamedRow, rows: NamedRow[]): string {
  const rivals = rows.filter((other) => other !== row && other.rank !== null);
  const names = (tied: boolean) =>
    rivals.filter(({ run }) => row.tiedWith.includes(run) === tied).map(({ name }) => name);
  const [tied, apart] = [names(true), names(false)];
  if (tied.length < 3 || tied.length <= apart.length + 1) return tied.join(', ') || MISSING;
  return apart.length > 0 ? `all but ${apart.join(', ')}` : 'all the others';
}

function Row({ board, rows, row, priced }: BoardProps & { row: NamedRow; priced: boolean }) {
  const { runs } = useSite();
  const { accuracy, component_accuracy, cost, latency, gaps, unranked, cases } = row.score;
  const run = runs[row.run];
  const headline = headlineOf(board);
  const second = board.protocol.live ? accuracy : component_accuracy;

  const about = [
    run?.model,
    run?.scaffold,
    run?.uses_catalog && 'uses the catalog',
    run?.partial && count(cases, 'case'),
  ]
    .filter(Boolean)
    .join(' · ');
  return (
    <tr class={unranked ? 'unranked' : undefined}>
      <td class="rank">{row.rank ?? MISSING}</td>
      <th scope="row">
        <span class="controls">
          <a href={casesLink(board, row)}>{row.name}</a>
          {run && <RunFlags run={run} />}
          {gaps.count > 0 && (
            <a
              class="chip warn"
              href={casesLink(board, row, { outcome: 'gap' })}
              title={`Had they all been wrong or all right: ${percent(gaps.accuracy_if_all_wrong)} or ${percent(gaps.accuracy_if_all_right)}`}
            >
              {count(gaps.count, 'gap')}
            </a>
          )}
        </span>
        {about && <small>{about}</small>}
        {unranked && <small>Unranked: {unranked}</small>}
      </th>
      <td class="end">
        <a class="headline" href={headline.cases(row)}>
          {percent(headline.of(row).estimate)}
        </a>
        <small>{intervalText(headline.of(row))}</small>
      </td>
      <td class="bar">
        <IntervalBar board={board} row={row} />
      </td>
      <td class="ties">
        <small>{tiesText(row, rows)}</small>
      </td>
      <td class="end">
        <a
          href={casesLink(board, row, { outcome: board.protocol.live ? 'right' : 'component' }, second.estimate)}
          title={intervalText(second)}
        >
          {percent(second.estimate)}
        </a>
      </td>
      <td class="end">
        <a href={casesLink(board, row)} title={cost.guess && `A guess: ${cost.guess}`}>
          {cost.guess && '≈ '}
          {priced ? dollars(cost.per_case_usd.estimate) : duration(latency.mean_ms.estimate)}
        </a>
      </td>
    </tr>
  );
}

export function Ranking({ board, rows }: BoardProps) {
  const { method, unresolved } = board;
  const headline = headlineOf(board);
  const { title, least, idle, chance } = headline;
  const ticks = [0, 1, 2, 3, 4].map((step) => least + (step * (1 - least)) / 4);
  const first = useSite().runs[board.rows[0]?.run ?? 0];
  const priced = rows.some(({ score }) => score.cost.total_usd);
  return (
    <section class="card" aria-label="Ranking">
      <div class="scrolls">
        <table class="ranking">
          <thead>
            <tr>
              <th>Rank</th>
              <th>Agent</th>
              <th class="end">{title}</th>
              <th class="bar">
                <span class="scale">
                  {ticks.map((tick) => (
                    <span key={tick} style={{ left: `${along(headline, tick)}%` }}>
                      {percent(tick, 0)}
                    </span>
                  ))}
                </span>
              </th>
              <th>Tied with</th>
              <th class="end">{board.protocol.live ? 'Exact cause' : 'Right component'}</th>
              <th class="end">{priced ? 'Cost per case' : 'Time per case'}</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <Row key={row.run} board={board} rows={rows} row={row} priced={priced} />
            ))}
          </tbody>
        </table>
      </div>
      <footer class="ranking-notes muted">
        <span class="key">
          <span class="key-range">{percent(method?.confidence, 0)} interval</span>
          {chance !== null && <span class="key-floor chance">chance, {percent(chance)}</span>}
          <span class="key-floor">
            {idle.name}, {percent(idle.share)}
          </span>
          {chance !== null && first?.partial && <span>both on the cases of {first.name}</span>}
        </span>
        <p>
          Agents are tied where paired tests, corrected for their number, cannot separate them. What the intervals
          cover: {method?.covers} {unresolved > 0 && `Left out as unresolved: ${count(unresolved, 'case')}. `}
          <b>{method?.too_few_families}</b>
        </p>
      </footer>
    </section>
  );
}
