import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import uPlot from 'uplot';
import { nearest } from '../evidence/metrics.js';
import { amount, classes, clock } from '../format.js';
import { useSize } from '../parts/size.js';
import { adjust } from '../route.js';
import { seriesColour, useTheme } from '../theme.js';
import { watchDrags } from './chart-drags.js';
import { CHART_HEIGHT_PX, type ChartLine, chartData, chartOptions, type Marks } from './chart-options.js';
import { at, secondsIn } from './focus.js';
import type { PaneProps } from './incident.js';

interface Props {
  pane: PaneProps;
  title: ComponentChildren;
  label: string;
  lines: ChartLine[];
  crowd: ChartLine[];
  marks: Marks;
  highlighted: boolean;
  /** Whether to draw it only while it is in sight. */
  lazy: boolean;
}

export function MetricChart({ pane, title, label, lines, crowd, marks, highlighted, lazy }: Props) {
  const { incident } = pane;
  const box = useRef<HTMLDivElement>(null);
  const chart = useRef<uPlot>(null);
  const latest = useRef({ marks, pane });
  latest.current = { marks, pane };
  const { width } = useSize(box);
  const theme = useTheme();
  const [inSight, setInSight] = useState(!lazy);
  const [cursor, setCursor] = useState<number>();
  const { timesMs } = incident.metrics;

  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setInSight(entries.at(-1)?.isIntersecting ?? false));
    if (box.current && lazy) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    if (!box.current || !inSight || width === 0) return;
    const window: [number, number] = [incident.startMs, incident.endMs];
    const options = chartOptions({
      width,
      window,
      lines,
      crowd,
      marks: () => latest.current.marks,
      onCursor: setCursor,
    });
    const plot = new uPlot(options, chartData(timesMs, lines, crowd), box.current);
    watchDrags(plot, {
      onClick: (timeMs) => adjust(at(latest.current.pane, timesMs[nearest(timesMs, timeMs)] ?? timeMs)),
      onDrag: (range) => {
        const [from, to] = range.map((timeMs) => Math.round(secondsIn(incident, timeMs)));
        adjust({ from, to, t: from });
      },
    });
    chart.current = plot;
    return () => {
      chart.current = null;
      plot.destroy();
    };
  }, [lines, width, theme, inSight]);

  useEffect(() => chart.current?.redraw(false), [marks.timeMs, marks.range?.join()]);

  const position = cursor ?? nearest(timesMs, marks.timeMs);
  return (
    <figure class={classes('chart', highlighted && 'highlighted')} aria-label={label}>
      <figcaption>
        {title}
        {cursor !== undefined && <time class="muted">{clock(timesMs[cursor] ?? 0)}</time>}
      </figcaption>
      <div ref={box} class="plot" style={{ height: `${CHART_HEIGHT_PX}px` }} />
      <ul
        class={classes('legend', lines.some(({ name, control }) => name.length > (control ? 12 : 18)) && 'long-names')}
      >
        {lines.map(({ name, values, control }, i) => (
          <li key={name} title={name}>
            <i style={{ background: `var(--${seriesColour(i)})` }} />
            <span>{name}</span>
            <b>{amount(values[position])}</b>
            {control && <small title="In the control">vs {amount(control[position])}</small>}
          </li>
        ))}
        {crowd.length > 0 && (
          <li>
            <i />
            {crowd.length} that moved less
          </li>
        )}
      </ul>
    </figure>
  );
}
