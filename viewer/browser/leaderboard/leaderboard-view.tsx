import type { Board } from '../../boards.js';
import type { RunSummary } from '../../site-data.js';
import { usePage } from '../arrival.js';
import { downloadCsv } from '../download.js';
import { count, duration } from '../format.js';
import { Choice, type Option } from '../parts/filters.js';
import { PlainTable } from '../parts/plain-table.js';
import { RunFlags } from '../parts/run-flags.js';
import { Section } from '../parts/section.js';
import { link, numberParam, useRoute } from '../route.js';
import { useSite } from '../site.js';
import type { NamedRow } from './board.js';
import { boardColumns } from './board-csv.js';
import { Confusions } from './confusions.js';
import { CostChart } from './cost-chart.js';
import { FailureMap } from './failure-map.js';
import { OtherMeasures } from './other-measures.js';
import { Ranking } from './ranking.js';
import { HopsMap, SliceMap } from './slice-map.js';

function describe({ partition, origin, protocol, rows }: Board, runs: RunSummary[]): string {
  const whole = rows.filter(({ run }) => !runs[run]?.partial);
  const sizes = (whole.length > 0 ? whole : rows).map(({ score }) => score.cases);
  const [fewest, most] = [Math.min(...sizes), Math.max(...sizes)];
  const kind = `${origin} ${partition === 'all' ? '' : `${partition} `}case`;
  const cases = `${whole.length > 0 ? '' : 'Partial runs of '}${fewest < most ? `${fewest} to ` : ''}${count(most, kind)}`;
  return `${cases}, ${count(protocol.repeats, protocol.live ? 'live attempt' : 'attempt')} each, within ${duration(protocol.timeout_s * 1000)}`;
}

function Unscored() {
  const runs = useSite().runs.filter(({ unscored }) => unscored);
  if (runs.length === 0) return null;
  return (
    <Section title="Not scored here">
      <PlainTable
        header={['Agent', 'Partition', 'Why']}
        rows={runs.map((run) => [
          <span key="name" class="controls">
            <b>{run.name}</b> <RunFlags run={run} />
          </span>,
          run.partition,
          run.unscored,
        ])}
      />
    </Section>
  );
}

export function LeaderboardView() {
  const { boards, runs } = useSite();
  const { params } = useRoute();
  usePage();
  const board = boards[numberParam(params, 'board') ?? 0] ?? boards[0];
  const tracks = board?.tracks.filter(({ places }) => places.length < board.rows.length) ?? [];
  const track = tracks.find(({ title }) => title === params.get('track'));
  const rows = (board?.rows ?? []).flatMap((row): NamedRow[] => {
    const place = track?.places.find(({ run }) => run === row.run);
    return track && !place ? [] : [{ ...row, ...place, name: runs[row.run]?.name ?? '' }];
  });
  const choices = boards.map((one, i): Option => [String(i), `${one.title} (${count(one.rows.length, 'run')})`]);

  return (
    <main class="page">
      <header class="page-header">
        <div class="grow">
          <h1>Leaderboard</h1>
          {board && <p class="muted">{describe(board, runs)}.</p>}
        </div>
        {tracks.length > 0 && (
          <Choice param="track" label="Track" any="Every track" options={tracks.map(({ title }) => title)} />
        )}
        {boards.length > 1 && (
          <span class="controls">
            <span class="muted">Only like runs are ranked together</span>
            <Choice
              param="board"
              label="Partition and protocol"
              value={params.get('board') ?? '0'}
              options={choices}
              clears={{ track: null, agent: null }}
            />
          </span>
        )}
        {board && (
          <button
            type="button"
            onClick={() => downloadCsv('leaderboard.csv', boardColumns({ board, rows }, runs), rows)}
          >
            CSV
          </button>
        )}
      </header>
      {rows.some(({ listed }) => !listed) && (
        <p class="notice">
          The marks on secret cases are not in this report, so these figures lead to no list. <code>--reveal</code>{' '}
          includes them.
        </p>
      )}
      {runs.length === 0 && (
        <p class="card empty">
          No run was given. Name some after the testbed, or <a href={link('cases')}>try the cases yourself</a>.
        </p>
      )}
      {board && (
        <>
          <Ranking board={board} rows={rows} />
          <SliceMap board={board} rows={rows} />
          <HopsMap board={board} rows={rows} />
          <FailureMap board={board} rows={rows} />
          <div class="columns">
            <CostChart board={board} rows={rows} />
            <Confusions board={board} rows={rows} />
          </div>
          <OtherMeasures board={board} rows={rows} />
        </>
      )}
      <Unscored />
    </main>
  );
}
