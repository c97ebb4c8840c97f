import { useMemo } from 'preact/hooks';
import { downloadCsv } from '../download.js';
import { clock, count } from '../format.js';
import { useLoaded } from '../loading.js';
import { Await } from '../parts/await.js';
import { Facts, factsOf } from '../parts/facts.js';
import { Choice, Search } from '../parts/filters.js';
import { LongList } from '../parts/long-list.js';
import { adjust, here, numberParam, useRoute } from '../route.js';
import type { PaneProps, TimedLine } from './incident.js';
import { PeriodChip, periodOf } from './metrics-pane.js';

const LEVELS: [string, string][] = [
  ['warn,error', 'Warnings and errors'],
  ['error', 'Errors'],
];
const CSV_COLUMNS = ['time', 'component', 'instance', 'level', 'message', 'trace_id'] as const;
/** A row shows one line of text. The rest is in the detail below. */
const MAX_ROW_LETTERS = 400;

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

function LineDetail({ line }: { line: TimedLine }) {
  const trace = line.trace_id && (
    <a href={here({ tab: 'traces', trace: line.trace_id, span: null })}>{line.trace_id}</a>
  );
  return (
    <div class="detail">
      <pre>{line.message}</pre>
      <Facts
        inline
        facts={[
          ['time', line.time],
          ['instance', line.instance],
          ['peer', line.peer],
          ['trace', trace],
          ...factsOf(line.attributes),
        ]}
      />
    </div>
  );
}

function Logs({ incident, timeMs, lines }: PaneProps & { lines: TimedLine[] }) {
  const { params } = useRoute();
  const [component, level] = [params.get('component'), params.get('level')];
  const sought = (params.get('q') ?? '').toLowerCase();
  const period = periodOf(incident, params);
  const components = useMemo(() => [...new Set(lines.map((line) => line.component))].sort(), [lines]);
  const rows = useMemo(
    () =>
      lines.filter(
        (line) =>
          (!component || line.component === component) &&
          (!level || level.includes(line.level)) &&
          (!period || (line.timeMs >= period[0] && line.timeMs <= period[1])) &&
          (!sought ||
            line.message.toLowerCase().includes(sought) ||
            line.trace_id === sought ||
            line.instance === sought),
      ),
    [lines, component, level, sought, period?.join()],
  );
  const chosen = numberParam(params, 'line');
  const selected = rows.findIndex(({ line }) => line === chosen);
  const detailed = rows[selected];
  const atSlider = rows.findIndex((line) => line.timeMs >= timeMs);
  const save = () =>
    downloadCsv('logs.csv', [[...CSV_COLUMNS], ...rows.map((row) => CSV_COLUMNS.map((key) => row[key]))]);
  if (lines.length === 0) return <p class="empty">This case has no logs.</p>;

  return (
    <>
      <div class="toolbar">
        <Search param="q" label="Search the logs" />
        <Choice param="component" label="Component" any="Every component" options={components} />
        <Choice param="level" label="Level" any="Every level" options={LEVELS} />
        <PeriodChip period={period} />
        <span class="muted grow end" role="status">
          {rows.length < lines.length && `${rows.length.toLocaleString('en')} of `}
          {count(lines.length, 'line')}
        </span>
        <button type="button" onClick={save}>
          CSV
        </button>
      </div>
      {rows.length === 0 && <p class="empty">No line matches.</p>}
      <LongList
        label="Log lines"
        class="logs"
        rows={rows}
        selected={selected}
        top={atSlider < 0 ? rows.length : atSlider}
        onSelect={({ line }) => adjust({ line })}
      >
        {(line) => (
          <>
            <time class="muted">{clock(line.timeMs, 'ms')}</time>
            <span class={`level level-${line.level}`}>{line.level === 'unknown' ? '' : line.level}</span>
            <span class="muted">{line.instance || line.component}</span>
            <span>
              <Found text={line.message.slice(0, MAX_ROW_LETTERS)} sought={sought} />
            </span>
          </>
        )}
      </LongList>
      {detailed && <LineDetail line={detailed} />}
    </>
  );
}

export function LogsPane(props: PaneProps) {
  const lines = useLoaded(props.incident.logs, props.incident.task.case_id);
  return <Await data={lines}>{(value) => <Logs {...props} lines={value} />}</Await>;
}
