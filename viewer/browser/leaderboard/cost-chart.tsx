import { useRef } from 'preact/hooks';
import { classes, dollars, duration, percent } from '../format.js';
import { Segments } from '../parts/filters.js';
import { Section } from '../parts/section.js';
import { useSize } from '../parts/size.js';
import { useRoute } from '../route.js';
import { type BoardProps, casesLink, intervalText } from './board.js';
import { placeLabels } from './place-labels.js';

const HEIGHT_PX = 350;
const MARGIN = { left: 40, right: 16, top: 10, bottom: 26 };
/** Zero has no place on a log scale, so what is free gets a column of its own. */
const FREE_COLUMN_PX = 110;

const AXES: [string, string][] = [
  ['cost', 'Cost'],
  ['time', 'Time'],
];

export function CostChart({ board, rows }: BoardProps) {
  const box = useRef<HTMLDivElement>(null);
  const { width } = useSize(box);
  const priced = rows.some(({ score }) => score.cost.total_usd);
  const byCost = useRoute().params.get('axis') !== 'time' && priced;
  const show = byCost ? dollars : duration;
  const spent = rows.flatMap((row) => {
    const value = (byCost ? row.score.cost.per_case_usd : row.score.latency.mean_ms).estimate;
    return value === null || row.score.accuracy.estimate === null ? [] : { row, value };
  });
  const powers = spent.filter(({ value }) => value > 0).map(({ value }) => Math.log10(value));
  const lowest = powers.length > 0 ? Math.floor(Math.min(...powers) - 0.05) : 0;
  const highest = Math.ceil(Math.max(lowest + 0.5, ...powers) + 0.05);
  const anyFree = powers.length < spent.length;
  const [left, right] = [MARGIN.left + (anyFree ? FREE_COLUMN_PX : 16), width - MARGIN.right - 12];
  const x = (value: number) =>
    value > 0 ? left + ((Math.log10(value) - lowest) / (highest - lowest)) * (right - left) : MARGIN.left + 18;
  const best = Math.max(
    board.floors.do_nothing ?? 0,
    ...spent.map(({ row: { score } }) => score.accuracy.high ?? score.accuracy.estimate ?? 0),
  );
  const top = Math.max(1, Math.ceil(best * 5)) / 5;
  const y = (share: number | null) => MARGIN.top + (1 - (share ?? 0) / top) * (HEIGHT_PX - MARGIN.top - MARGIN.bottom);
  const spots = spent.map(({ row, value }) => ({
    row,
    value,
    name: row.rank === null ? `${row.name} (unranked)` : row.name,
    x: x(value),
    y: y(row.score.accuracy.estimate),
  }));
  const labels = placeLabels(spots, { left: MARGIN.left, right: width, top: 0, bottom: y(0) + 7 });
  const frontier = spots.filter(({ row }) => byCost && row.on_frontier).sort((a, b) => a.x - b.x);
  const ticks = [
    ...(anyFree ? [0] : []),
    ...Array.from({ length: highest - lowest + 1 }, (_, i) => 10 ** (lowest + i)),
  ];
  const unknown = rows.filter((row) => !spent.some((one) => one.row === row)).map(({ name }) => name);

  return (
    <Section
      title={`${byCost ? 'Cost' : 'Time'} against accuracy`}
      note={
        byCost
          ? 'For one case. No ranked agent is both cheaper and better than one on the line.'
          : `For one case.${priced ? '' : ' No agent reports a cost.'}`
      }
      controls={priced && <Segments param="axis" value={byCost ? 'cost' : 'time'} options={AXES} />}
    >
      <div ref={box}>
        <svg class="scatter" width="100%" height={HEIGHT_PX} aria-label="Each agent's accuracy, by what a case takes">
          {[0, 1, 2, 3, 4]
            .map((step) => (top * step) / 4)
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
              <path d={`M${x(value)},${y(top)}V${y(0)}`} />
              <text x={x(value)} y={HEIGHT_PX - 6} text-anchor="middle">
                {show(value)}
              </text>
            </g>
          ))}
          <path class="floor-line" d={`M${MARGIN.left},${y(board.floors.do_nothing)}H${width}`} />
          <polyline class="frontier" points={frontier.map((spot) => `${spot.x},${spot.y}`).join(' ')} />
          {spots.map((spot, i) => {
            const { accuracy } = spot.row.score;
            return (
              <a
                key={spot.row.run}
                href={casesLink(board, spot.row)}
                class={classes('spot', (!byCost || frontier.includes(spot)) && 'best')}
              >
                <title>{`${spot.name}: ${percent(accuracy.estimate)} (${intervalText(accuracy)}), ${show(spot.value)}`}</title>
                {accuracy.low !== null && <path d={`M${spot.x},${y(accuracy.low)}V${y(accuracy.high)}`} />}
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
        The dashed line is always answering “none”.{unknown.length > 0 && ` Not reported: ${unknown.join(', ')}.`}
      </p>
    </Section>
  );
}
