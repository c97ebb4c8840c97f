import { useMemo } from 'preact/hooks';
import type { TimedSpan, Trace } from '../evidence/traces.js';
import { clock, count, duration } from '../format.js';
import { useLoaded } from '../loading.js';
import { Await } from '../parts/await.js';
import { Search, Segments, Toggle } from '../parts/filters.js';
import { LongList } from '../parts/long-list.js';
import { adjust, useRoute } from '../route.js';
import { concerns, inRange, secondsIn } from './focus.js';
import { FocusControls } from './focus-controls.js';
import type { PaneProps } from './incident.js';
import { Waterfall } from './waterfall.js';

const ORDERS: [string, string][] = [
  ['slowest', 'Slowest'],
  ['time', 'By time'],
];

const NODE_ATTRIBUTE = 'k8s.node.name';

const isNamed = ({ name, component, instance = '' }: TimedSpan, sought: string) =>
  `${name}\n${component}\n${instance}`.toLowerCase().includes(sought);

function Traces({ traces, ...pane }: PaneProps & { traces: Trace[] }) {
  const { params } = useRoute();
  const { focus, incident } = pane;
  const [failed, wanted] = [params.has('failed'), params.get('trace')];
  const sought = (params.get('find') ?? '').trim().toLowerCase();
  const inFocus = ({ component, peer, attributes }: TimedSpan) =>
    peer === focus.component || concerns(focus, incident.topology, component, attributes?.[NODE_ATTRIBUTE]);
  const order = params.get('order') ?? 'slowest';
  const components = useMemo(
    () => [...new Set(traces.flatMap(({ spans }) => spans.map((span) => span.component)))].sort(),
    [traces],
  );
  const rows = useMemo(
    () =>
      traces
        .filter(
          ({ id, errors, spans, startMs, durationMs }) =>
            (!failed || errors > 0) &&
            inRange(focus, Math.floor(startMs), Math.ceil(startMs + durationMs)) &&
            spans.some(inFocus) &&
            (!sought || id.toLowerCase().startsWith(sought) || spans.some((span) => isNamed(span, sought))),
        )
        .sort((a, b) => (order === 'time' ? a.startMs - b.startMs : b.root.duration_ms - a.root.duration_ms)),
    [traces, focus.component, focus.range?.join(), failed, sought, order],
  );
  const longestMs = useMemo(() => rows.reduce((most, trace) => Math.max(most, trace.root.duration_ms), 0), [rows]);
  const top =
    order === 'time'
      ? Math.max(
          0,
          rows.findLastIndex((trace) => trace.startMs <= focus.timeMs),
        )
      : 0;
  const chosen = rows.find(({ id }) => id === wanted);
  const unsampled = wanted !== null && !traces.some(({ id }) => id === wanted);
  const trace = unsampled ? undefined : (chosen ?? rows[top]);
  const atChosen =
    chosen &&
    focus.timeMs >= Math.floor(chosen.startMs) &&
    focus.timeMs <= Math.ceil(chosen.startMs + chosen.durationMs);
  if (traces.length === 0) return <p class="empty">This case has no traces.</p>;

  return (
    <>
      <div class="toolbar">
        <Search param="find" label="Name, pod or trace id" clears={{ trace: null }} />
        <FocusControls {...pane} components={components} />
        <Toggle param="failed" label="With errors" />
        <span class="muted grow end" role="status">
          {count(rows.length, 'trace')}
        </span>
        <Segments param="order" value={order} options={ORDERS} />
      </div>
      <LongList
        label="Traces"
        class="traces"
        rows={rows}
        top={atChosen ? null : top}
        selected={trace ? rows.indexOf(trace) : -1}
        onSelect={({ id, startMs }) => adjust({ t: secondsIn(incident, startMs), trace: id, span: null })}
      >
        {({ startMs, root, spans, errors }) => (
          <>
            <time class="muted">{clock(startMs, 'ms')}</time>
            <span>{root.name}</span>
            <span class="muted end">{count(spans.length, 'span')}</span>
            <span class="level-error end">{errors > 0 && count(errors, 'error')}</span>
            <span class="meter">
              <i style={{ width: `${(100 * root.duration_ms) / longestMs}%` }} />
            </span>
            <span class="end">{duration(root.duration_ms)}</span>
          </>
        )}
      </LongList>
      {trace ? (
        <Waterfall pane={pane} trace={trace} />
      ) : (
        <p class="empty">{unsampled ? `Trace ${wanted} is not among the sampled traces.` : 'No trace matches.'}</p>
      )}
    </>
  );
}

export function TracesPane(props: PaneProps) {
  const traces = useLoaded(props.incident.traces, props.incident.task.case_id);
  return <Await data={traces}>{(value) => <Traces {...props} traces={value} />}</Await>;
}
