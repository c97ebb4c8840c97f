import { useMemo } from 'preact/hooks';
import { spanRows, type Trace } from '../evidence/traces.js';
import { classes, duration } from '../format.js';
import { Toggle } from '../parts/filters.js';
import { LongList } from '../parts/long-list.js';
import { adjust, here, useRoute } from '../route.js';
import { at, NO_FOCUS, NO_LINE_FILTERS, secondsIn } from './focus.js';
import type { PaneProps } from './incident.js';
import { SpanDetail } from './span-detail.js';

const INDENT_PX = 9;
const MAX_INDENTS = 14;

export function Waterfall({ pane, trace }: { pane: PaneProps; trace: Trace }) {
  const { params } = useRoute();
  const rows = useMemo(() => spanRows(trace), [trace]);
  const selected = rows.findIndex(({ span }) => span.span_id === params.get('span'));
  const detailed = rows[selected]?.span;
  // Work that a queue delivers seconds later would squeeze the request itself into a sliver.
  const requestMs = trace.root.startMs - trace.startMs + trace.root.duration_ms;
  const hasTail = requestMs > 0 && trace.durationMs > 1.5 * requestMs;
  const shownMs = hasTail && !params.has('whole') ? requestMs : trace.durationMs;
  const share = (ms: number) => `${(100 * ms) / (shownMs || 1)}%`;
  return (
    <>
      <div class="waterfall-head">
        <span class="controls">
          <code title={trace.id}>{trace.id.slice(0, 12)}</code>
          <a
            href={here({
              ...NO_LINE_FILTERS,
              ...NO_FOCUS,
              tab: 'logs',
              q: trace.id,
              t: secondsIn(pane.incident, trace.startMs),
            })}
          >
            Its logs
          </a>
          {hasTail && <Toggle param="whole" label="Later work too" />}
        </span>
        <span class="ruler muted">
          {[0, 0.25, 0.5, 0.75, 1].map((part) => (
            <span key={part} style={{ left: `${100 * part}%` }}>
              {part ? duration(shownMs * part) : 0}
            </span>
          ))}
        </span>
      </div>
      <LongList
        label="Spans"
        class="waterfall"
        rows={rows}
        selected={selected}
        onSelect={({ span }) =>
          adjust({
            ...NO_LINE_FILTERS,
            ...at(pane, span.startMs),
            component: span.component,
            trace: trace.id,
            span: span.span_id,
          })
        }
      >
        {({ span, depth }) => {
          const failed = span.status === 'error';
          const outgoing = span.kind === 'client' || span.kind === 'producer';
          return (
            <>
              <span
                style={{ paddingLeft: `${Math.min(depth, MAX_INDENTS) * INDENT_PX}px` }}
                class={classes(outgoing && 'muted')}
              >
                {outgoing && span.peer ? `→ ${span.peer}` : <b>{span.component}</b>} {span.name}
                {span.attempt && ` (try ${span.attempt})`}
              </span>
              <span class="lane">
                {span.startMs - trace.startMs > shownMs && <small>{duration(span.startMs - trace.startMs)} in →</small>}
                <i
                  class={classes(failed && 'failed', outgoing && 'outgoing')}
                  style={{ left: share(span.startMs - trace.startMs), width: share(span.duration_ms) }}
                />
              </span>
              <span class={classes('end', failed && 'level-error')} title={span.code}>
                {failed && '✕ '}
                {duration(span.duration_ms)}
              </span>
            </>
          );
        }}
      </LongList>
      {detailed && <SpanDetail pane={pane} span={detailed} />}
    </>
  );
}
