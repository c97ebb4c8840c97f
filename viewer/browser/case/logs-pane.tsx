import { useMemo } from 'preact/hooks';
import { type Column, downloadCsv } from '../download.js';
import { clock, count, gist } from '../format.js';
import { useLoaded } from '../loading.js';
import { Await } from '../parts/await.js';
import { Choice, Search } from '../parts/filters.js';
import { LongList } from '../parts/long-list.js';
import { adjust, numberParam, useRoute } from '../route.js';
import { at, inRange, topRow } from './focus.js';
import { FocusControls } from './focus-controls.js';
import type { PaneProps, TimedLine } from './incident.js';
import { LineDetail } from './line-detail.js';

const LEVELS: [string, string][] = [
  ['warn,error', 'Warnings and errors'],
  ['error', 'Errors'],
];
const CSV_COLUMNS = (['time', 'component', 'instance', 'level', 'message', 'trace_id'] as const).map(
  (key): Column<TimedLine> => [key, (line) => line[key]],
);
/** Fewer letters than this begin some trace's id by chance. */
const MIN_ID_LETTERS = 6;

function holds({ message, instance, trace_id }: TimedLine, sought: string): boolean {
  const word = sought.trim();
  return (
    message.toLowerCase().includes(sought) ||
    instance.toLowerCase().includes(word) ||
    (word.length >= MIN_ID_LETTERS ? trace_id?.toLowerCase().startsWith(word) === true : trace_id === word)
  );
}

function Found({ text, sought }: { text: string; sought: string }) {
  const at = sought ? text.toLowerCase().indexOf(sought) : -1;
  if (at < 0) return <>{text}</>;
  return (
    <>
      {text.slice(0, at)}
      <mark>{text.slice(at, at + sought.length)}</mark>
      {text.slice(at + sought.length)}
    </>
  );
}

function Logs({ lines, ...pane }: PaneProps & { lines: TimedLine[] }) {
  const { params } = useRoute();
  const { focus } = pane;
  const { component } = focus;
  const level = params.get('level');
  const sought = (params.get('q') ?? '').toLowerCase();
  const components = useMemo(() => [...new Set(lines.map((line) => line.component))].sort(), [lines]);
  const rows = useMemo(
    () =>
      lines.filter(
        (line) =>
          (!component || line.component === component) &&
          (!level || level.includes(line.level)) &&
          inRange(focus, line.timeMs) &&
          (!sought || holds(line, sought)),
      ),
    [lines, component, level, sought, focus.range?.join()],
  );
  const chosen = numberParam(params, 'line');
  const selected = rows.findIndex(({ line }) => line === chosen);
  const detailed = rows[selected];
  if (lines.length === 0) return <p class="empty">This case has no logs.</p>;

  return (
    <>
      <div class="toolbar">
        <Search param="q" label="Search the logs" />
        <FocusControls {...pane} components={components} />
        <Choice param="level" label="Level" any="Every level" options={LEVELS} />
        <span class="muted grow end" role="status">
          {rows.length < lines.length && `${rows.length.toLocaleString('en')} of `}
          {count(lines.length, 'line')}
        </span>
        <button type="button" onClick={() => downloadCsv('logs.csv', CSV_COLUMNS, rows)}>
          CSV
        </button>
      </div>
      {rows.length === 0 && <p class="empty">No line matches.</p>}
      <LongList
        label="Log lines"
        class="logs"
        rows={rows}
        selected={selected}
        top={topRow(rows, detailed, focus)}
        onSelect={(row) => adjust({ ...at(pane, row.timeMs), line: row.line })}
      >
        {(line) => (
          <>
            <time class="muted">{clock(line.timeMs, 'ms')}</time>
            <span class={`level level-${line.level}`}>{line.level === 'unknown' ? '' : line.level}</span>
            <span class="muted">{line.instance || line.component}</span>
            <span>
              <Found text={gist(line.message)} sought={sought} />
            </span>
          </>
        )}
      </LongList>
      {detailed && <LineDetail pane={pane} line={detailed} />}
    </>
  );
}

export function LogsPane(props: PaneProps) {
  const lines = useLoaded(props.incident.logs, props.incident.task.case_id);
  return <Await data={lines}>{(value) => <Logs {...props} lines={value} />}</Await>;
}
