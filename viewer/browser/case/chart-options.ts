import uPlot from 'uplot';
import { amount, clock } from '../format.js';
import { colour, seriesColour } from '../theme.js';
import type { Range } from './incident.js';

export const CHART_HEIGHT_PX = 124;
const AXIS_FONT = '10px "Inter Variable", system-ui, sans-serif';
const TICK_STEPS_MS = [1, 5, 15, 30, 60, 120, 300, 600, 1800, 3600, 10_800, 21_600, 86_400].map((s) => s * 1000);

export interface ChartLine {
  name: string;
  values: (number | null)[];
  control: (number | null)[] | undefined;
}

/** What is drawn over the lines. It changes without the chart being made again. */
export interface Marks {
  timeMs: number;
  onsetMs: number | undefined;
  /** `own` changes are those of the charted component. */
  changes: { timeMs: number; own: boolean }[];
  range: Range | undefined;
}

function drawMarks(chart: uPlot, { timeMs, onsetMs, changes, range }: Marks, colours: Record<string, string>): void {
  const { ctx, bbox } = chart;
  const px = uPlot.pxRatio;
  const x = (atMs: number) => Math.round(chart.valToPos(atMs, 'x', true));
  const paint = (name: string, alpha: number) => Object.assign(ctx, { fillStyle: colours[name], globalAlpha: alpha });
  ctx.save();
  if (range) paint('accent', 0.12).fillRect(x(range[0]), bbox.top, x(range[1]) - x(range[0]), bbox.height);
  for (const change of changes) {
    paint('muted', change.own ? 1 : 0.35).beginPath();
    ctx.arc(x(change.timeMs), bbox.top - 3 * px, (change.own ? 3 : 2) * px, 0, 2 * Math.PI);
    ctx.fill();
    for (let y = 0; change.own && y < bbox.height; y += 4 * px)
      ctx.fillRect(x(change.timeMs), bbox.top + y, px, 2 * px);
  }
  if (onsetMs !== undefined) paint('cause', 1).fillRect(x(onsetMs), bbox.top, 1.5 * px, bbox.height);
  paint('text', 0.55).fillRect(x(timeMs), bbox.top, px, bbox.height);
  ctx.restore();
}

export interface ChartSetup {
  width: number;
  window: [number, number];
  lines: ChartLine[];
  crowd: ChartLine[];
  marks: () => Marks;
  onCursor: (position: number | undefined) => void;
}

/** The lines come last, in `chartData` too, so that a control shows only where the fault made a difference. */
export function chartOptions({ width, window, lines, crowd, marks, onCursor }: ChartSetup): uPlot.Options {
  const colours = Object.fromEntries(['accent', 'muted', 'cause', 'text'].map((name) => [name, colour(name)]));
  const axis = { stroke: colour('muted'), font: AXIS_FONT, ticks: { show: false }, gap: 3 };
  const controls = lines.filter((line) => line.control);
  return {
    width,
    height: CHART_HEIGHT_PX,
    padding: [8, 8, 0, 0],
    legend: { show: false },
    cursor: { y: false, sync: { key: 'case' }, drag: { x: false, y: false }, points: { size: 5 } },
    scales: {
      x: { time: false, range: window },
      y: { range: (_, min, max) => [Math.min(0, min), max > 0 ? max * 1.05 : 1] },
    },
    axes: [
      {
        ...axis,
        size: 20,
        gap: 6,
        space: 56,
        incrs: TICK_STEPS_MS,
        // A label at the very end would be cut off.
        filter: (_, ticks) => ticks.map((tick) => (window[1] - tick < (window[1] - window[0]) * 0.06 ? null : tick)),
        grid: { show: false },
        values: (_, ticks, _axis, _space, stepMs) =>
          ticks.map((tick: number | null) => tick && clock(tick, stepMs < 60_000 ? 'second' : 'minute')),
      },
      {
        ...axis,
        size: 40,
        space: 26,
        grid: { stroke: colour('grid'), width: 1 },
        values: (_, ticks) => ticks.map(amount),
      },
    ],
    series: [
      {},
      ...crowd.map(() => ({ stroke: `${colour('edge')}70`, width: 1, points: { show: false } })),
      ...controls.map(() => ({ stroke: colour('control'), width: 1.25, dash: [4, 3], points: { show: false } })),
      ...lines.map(({ values }, i) => {
        const stroke = colour(seriesColour(i));
        // A reading with a gap on both sides has no line to show it.
        const alone = values.flatMap((value, at) =>
          value !== null && (values[at - 1] ?? values[at + 1] ?? null) === null ? at : [],
        );
        const points = { show: false, filter: () => (alone.length > 0 ? alone : null), size: 3, fill: stroke };
        return { stroke, width: 1.5, points, ...(lines.length === 1 && { fill: `${stroke}18` }) };
      }),
    ],
    hooks: {
      draw: [(chart) => drawMarks(chart, marks(), colours)],
      setCursor: [(chart) => onCursor(chart.cursor.idx ?? undefined)],
    },
  };
}

export function chartData(timesMs: number[], lines: ChartLine[], crowd: ChartLine[]): uPlot.AlignedData {
  return [
    timesMs,
    ...crowd.map(({ values }) => values),
    ...lines.flatMap(({ control }) => (control ? [control] : [])),
    ...lines.map(({ values }) => values),
  ];
}
