import { useRef } from 'preact/hooks';
import type { Estimate } from '../../../harness/statistics/interval.js';
import type { PublishedScore } from '../../published-score.js';
import { amount, classes, dollars, duration, percent } from '../format.js';
import { Segments } from '../parts/filters.js';
import { Section } from '../parts/section.js';
import { useSize } from '../parts/size.js';
import { useRoute } from '../route.js';
import { type BoardProps, casesLink, intervalText } from './board.js';
import { headlineOf } from './headline.js';
import { placeLabels } from './place-labels.js';

const HEIGHT_PX = 350;
const MARGIN = { left: 40, right: 16, top: 10, bottom: 26 };
/** Zero has no place on a log scale, so what is free gets a column of its own. */
const FREE_COLUMN_PX = 110;

interface Axis {
  id: string;
  title: string;
  of: (score: PublishedScore) => Estimate;
  show: (value: number) => string;
}

const TIME: Axis = { id: 'time', title: 'Time', of: ({ latency }) => latency.mean_ms, show: duration };
/** Each is offered if some agent reports it. */
const REPORTED: Axis[] = [
  { id: 'cost', title: 'Cost', of: ({ cost }) => cost.per_case_usd, show: dollars },
  { id: 'calls', title: 'Calls', of: ({ effort }) => effort.calls_per_case, show: amount },
  { id: 'tokens', title: 'Tokens', of: ({ effort }) => effort.tokens_per_case, show: amount },
];

export function CostChart({ board, rows }: BoardProps) {
  const box = useRef<HTMLDivElement>(null);
  const { width } = useSize(box);
  const { noun, of, idle } = headlineOf(board);
  const priced = rows.some(({ score }) => score.cost.total_usd);
  const axes = [...REPORTED.filter((one) => rows.some(({ score }) => one.of(score).estimate)), TIME];
  const wanted = useRoute().params.get('axis');
  const axis = axes.find(({ id }) => id === wanted) ?? axes[0] ?? TIME;
  const [byCost, show] = [axis.id === 'cost', axis.show];
  const spent = rows.flatMap((row) => {
    const value = axis.of(row.score).estimate;
    return value === null || of(row).estimate === null ? [] : { row, value };
  });
  const powers = spent.filter(({ value }) => value > 0).map(({ value }) => Math.log10(value));
  const lowest = powers.length > 0 ? Math.floor(Math.min(...powers) - 0.05) : 0;
  const highest = Math.ceil(Math.max(lowest + 0.5, ...powers) + 0.05);
  const anyFree = powers.length < spent.length;
  const [left, right] = [MARGIN.left + (anyFree ? FREE_COLUMN_PX : 16), width - MARGIN.right - 12];
  const x = (value: number) =>
    value > 0 ? left + ((Math.log10(value) - lowest) / (highest - lowest)) * (right - left) : MARGIN.left + 18;
  const shares = [idle.share, ...spent.flatMap(({ row }) => Object.values(of(row)))].map((share) => share ?? 0);
  const top = Math.max(1, Math.ceil(Math.max(...shares.map(Math.abs)) * 5)) / 5;
  const bottom = Math.min(...shares) < 0 ? -top : 0;
  const y = (share: number | null) =>
    MARGIN.top + ((top - (share ?? 0)) / (top - bottom)) * (HEIGHT_PX - MARGIN.top - MARGIN.bottom);
  const spots = spent.map(({ row, value }) => ({
    row,
    value,
    name: row.rank === null ? `${row.name} (unranked)` : row.name,
    x: x(value),
    y: y(of(row).estimate),
  }));
  const labels = placeLabels(spots, { left: MARGIN.left, right: width, top: 0, bottom: y(bottom) + 7 });
  const frontier = spots.filter(({ row }) => byCost && row.on_frontier).sort((a, b) => a.x - b.x);
  const ticks = [
    ...(anyFree ? [0] : []),
    ...Array.from({ length: highest - lowest + 1 }, (_, i) => 10 ** (lowest + i)),
  ];
  const unknown = rows.filter((row) => !spent.some((one) => one.row === row)).map(({ name }) => name);

  return (
    <Section
      title={`${axis.title} against ${noun}`}
      note={
        byCost
          ? 'For one case. No ranked agent is both cheaper and better than one on the line.'
          : `For one case.${priced ? '' : ' No agent reports a cost.'}`
      }
      controls={
        axes.length > 1 && <Segments param="axis" value={axis.id} options={axes.map(({ id, title }) => [id, title])} />
      }
    >
      <div ref={box}>
        <svg class="scatter" width="100%" height={HEIGHT_PX} aria-label={`Each agent's ${noun}, by what a case takes`}>
          {[0, 1, 2, 3, 4]
            .map((step) => bottom + ((top - bottom) * step) / 4)
            .map((share) => (
              <g key={share} class="tick">
                <path d={`M${MARGIN.left},${y(share)}H${width}`} />
                <text x={MARGIN.left - 6} y={y(share) + 4} text-anchor="end">
                  {percent(share, 0)}
                </text>
              </g>
            ))}
          {ticks.map((value) => (
            <g key={value} class="tick">
              <path d={`M${x(value)},${y(top)}V${y(bottom)}`} />
              <text x={x(value)} y={HEIGHT_PX - 6} text-anchor="middle">
                {show(value)}
              </text>
            </g>
          ))}
          <path class="floor-line" d={`M${MARGIN.left},${y(idle.share)}H${width}`} />
          <polyline class="frontier" points={frontier.map((spot) => `${spot.x},${spot.y}`).join(' ')} />
          {spots.map((spot, i) => {
            const figure = of(spot.row);
            return (
              <a
                key={spot.row.run}
                href={casesLink(board, spot.row)}
                class={classes('spot', (!byCost || frontier.includes(spot)) && 'best')}
              >
                <title>{`${spot.name}: ${percent(figure.estimate)} (${intervalText(figure)}), ${show(spot.value)}`}</title>
                {figure.low !== null && <path d={`M${spot.x},${y(figure.low)}V${y(figure.high)}`} />}
                <circle cx={spot.x} cy={spot.y} r={4.5} />
                <text x={labels[i]?.left} y={(labels[i]?.bottom ?? 0) - 2.5}>
                  {spot.name}
                </text>
              </a>
            );
          })}
        </svg>
      </div>
      <p class="muted">
        The dashed line is {idle.name}.{unknown.length > 0 && ` Not reported: ${unknown.join(', ')}.`}
      </p>
    </Section>
  );
}
