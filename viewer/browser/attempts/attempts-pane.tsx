import { usePage } from '../arrival.js';
import type { PaneProps } from '../case/incident.js';
import { count } from '../format.js';
import { load, useLoaded } from '../loading.js';
import { Await, Failure } from '../parts/await.js';
import { Choice, type Option } from '../parts/filters.js';
import { adjust, link, numberParam, useRoute } from '../route.js';
import { useSite } from '../site.js';
import { AttemptColumn } from './attempt-column.js';

export function AttemptsPane(props: PaneProps) {
  const { params } = useRoute();
  const { runs, boards, revision } = useSite();
  const { id, open, answers, partition } = props.row;
  const asked = params.has('reveal') || params.has('answers');
  const attempts = useLoaded(() => (open && asked ? load('attempts', id) : undefined), `${id} ${asked}`, revision);
  const told = props.truth?.story !== undefined && runs.length > 0;
  const postmortems = useLoaded(() => (told ? load('postmortems', id) : undefined), `${id} ${told}`, revision);
  usePage(attempts.value !== undefined);
  const bestFirst = new Set([...boards.flatMap(({ rows }) => rows.map(({ run }) => run)), ...runs.keys()]);
  const tried = [...bestFirst].filter((run) => answers[run]?.length);
  if (!open) {
    return (
      <p class="empty">
        A good agent’s answers to {partition} cases would give their labels away, so they are not in this report.{' '}
        <code>--reveal</code> includes them.
      </p>
    );
  }
  if (tried.length === 0) return <p class="empty">No agent has tried this case.</p>;
  if (!asked) {
    return (
      <p class="empty">
        {count(tried.length, 'agent')} tried this case. Their answers may give the cause away.{' '}
        <button type="button" onClick={() => adjust({ answers: 1 })}>
          Show the answers
        </button>
      </p>
    );
  }

  const a = numberParam(params, 'a') ?? tried[0] ?? 0;
  const b = params.get('b') === 'none' ? undefined : (numberParam(params, 'b') ?? tried.find((run) => run !== a));
  const pair = { a, b, causes: params.get('reveal') };
  const options = runs.map(({ name }, run): Option => [String(run), name]);
  return (
    <>
      <div class="toolbar">
        <Choice param="a" label="Agent" value={String(a)} options={options} />
        {runs.length > 1 && <span class="muted">beside</span>}
        {runs.length > 1 && (
          <Choice
            param="b"
            label="Second agent"
            value={String(b ?? 'none')}
            options={[['none', 'no other'], ...options]}
          />
        )}
        <span class="grow" />
        {b !== undefined && (
          <>
            <a href={link('cases', { ...pair, disagree: 1 })}>Cases where these two disagree</a>
            <a href={link('cases', { ...pair, outcome: 'wrong', 'b-outcome': 'right' })}>
              Where only the second is right
            </a>
          </>
        )}
      </div>
      <Failure data={postmortems} />
      <Await data={attempts}>
        {(byRun) => (
          <div class="attempts">
            <AttemptColumn {...props} side="a" run={a} attempts={byRun[a] ?? []} postmortems={postmortems.value?.[a]} />
            {b !== undefined && (
              <AttemptColumn
                {...props}
                side="b"
                run={b}
                attempts={byRun[b] ?? []}
                postmortems={postmortems.value?.[b]}
              />
            )}
          </div>
        )}
      </Await>
    </>
  );
}
