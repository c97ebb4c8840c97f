import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import uPlot from 'uplot';
import { nearest } from '../evidence/metrics.js';
import { amount, classes, clock } from '../format.js';
import { useSize } from '../parts/size.js';
import { adjust } from '../route.js';
import { seriesColour, useTheme } from '../theme.js';
import { CHART_HEIGHT_PX, type ChartLine, chartData, chartOptions, type Marks } from './chart-options.js';
import { type Incident, secondsIn } from './incident.js';

const MAX_LEGEND_LINES = 6;

interface Props {
  incident: Incident;
  title: ComponentChildren;
  label: string;
  lines: ChartLine[];
  marks: Marks;
  highlighted: boolean;
}

export function MetricChart({ incident, title, label, lines, marks, highlighted }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const chart = useRef<uPlot>(null);
  const latestMarks = useRef(marks);
  latestMarks.current = marks;
  const { width } = useSize(box);
  const theme = useTheme();
  const [inSight, setInSight] = useState(false);
  const [cursor, setCursor] = useState<number>();
  const { timesMs } = incident.metrics;

  // One metric of a large system is hundreds of charts, so only those in sight are drawn.
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setInSight(entries.at(-1)?.isIntersecting ?? false));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    if (!box.current || !inSight || width === 0) return;
    const window: [number, number] = [incident.startMs, incident.endMs];
    const options = chartOptions({ width, window, lines, marks: () => latestMarks.current, onCursor: setCursor });
    const plot = new uPlot(options, chartData(timesMs, lines), box.current);
    plot.over.addEventListener('click', () => {
      adjust({ t: secondsIn(incident, timesMs[plot.cursor.idx ?? 0] ?? incident.startMs) });
    });
    chart.current = plot;
    return () => {
      chart.current = null;
      plot.destroy();
    };
  }, [lines, width, theme, inSight]);

  useEffect(() => chart.current?.redraw(false), [marks.timeMs, marks.period?.join()]);

  const position = cursor ?? nearest(timesMs, marks.timeMs);
  return (
    <figure class={classes('chart', highlighted && 'highlighted')} aria-label={label}>
      <figcaption>
        {title}
        {cursor !== undefined && <time class="muted">{clock(timesMs[cursor] ?? 0)}</time>}
      </figcaption>
      <div ref={box} class="plot" style={{ height: `${CHART_HEIGHT_PX}px` }} />
      <ul class="legend">
        {lines.slice(0, MAX_LEGEND_LINES).map(({ name, values, control }, i) => (
          <li key={name} title={name}>
            <i style={{ background: `var(--${seriesColour(i)})` }} />
            <span>{name}</span>
            <b>{amount(values[position])}</b>
            {control && <small title="In the control">vs {amount(control[position])}</small>}
          </li>
        ))}
        {lines.length > MAX_LEGEND_LINES && <li>and {lines.length - MAX_LEGEND_LINES} more</li>}
      </ul>
    </figure>
  );
}
