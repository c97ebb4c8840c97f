import { useMemo } from 'preact/hooks';
import type { Trace } from '../evidence/traces.js';
import { clock, count, duration } from '../format.js';
import { useLoaded } from '../loading.js';
import { Await } from '../parts/await.js';
import { Choice, Search, Segments, Toggle } from '../parts/filters.js';
import { LongList } from '../parts/long-list.js';
import { adjust, useRoute } from '../route.js';
import type { PaneProps } from './incident.js';
import { Waterfall } from './waterfall.js';

const ORDERS: [string, string][] = [
  ['slowest', 'Slowest'],
  ['time', 'By time'],
];

function Traces({ timeMs, traces }: PaneProps & { traces: Trace[] }) {
  const { params } = useRoute();
  const [component, failed, wanted] = [params.get('component'), params.has('failed'), params.get('trace')];
  const sought = (params.get('find') ?? '').toLowerCase();
  const order = params.get('order') ?? 'slowest';
  const components = useMemo(
    () => [...new Set(traces.flatMap(({ spans }) => spans.map((span) => span.component)))].sort(),
    [traces],
  );
  const rows = useMemo(
    () =>
      traces
        .filter(
          ({ id, errors, spans }) =>
            (!failed || errors > 0) &&
            (!component || spans.some((span) => span.component === component || span.peer === component)) &&
            (!sought || id.startsWith(sought) || spans.some(({ name }) => name.toLowerCase().includes(sought))),
        )
        .sort((a, b) => (order === 'time' ? a.startMs - b.startMs : b.root.duration_ms - a.root.duration_ms)),
    [traces, component, failed, sought, order],
  );
  const longestMs = useMemo(() => rows.reduce((most, trace) => Math.max(most, trace.root.duration_ms), 0), [rows]);
  const top = order === 'time' ? rows.findLastIndex((trace) => trace.startMs <= timeMs) : 0;
  const trace = wanted ? traces.find(({ id }) => id === wanted) : rows[Math.max(0, top)];
  if (traces.length === 0) return <p class="empty">This case has no traces.</p>;

  return (
    <>
      <div class="toolbar">
        <Search param="find" label="Operation or trace id" clears={{ trace: null }} />
        <Choice
          param="component"
          label="Component"
          any="Every component"
          options={components}
          clears={{ trace: null }}
        />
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
        top={top}
        selected={trace ? rows.indexOf(trace) : -1}
        onSelect={({ id }) => adjust({ trace: id, span: null })}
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
        <Waterfall trace={trace} />
      ) : (
        <p class="empty">{wanted ? `Trace ${wanted} is not among the sampled traces.` : 'No trace matches.'}</p>
      )}
    </>
  );
}

export function TracesPane(props: PaneProps) {
  const traces = useLoaded(props.incident.traces, props.incident.task.case_id);
  return <Await data={traces}>{(value) => <Traces {...props} traces={value} />}</Await>;
}
