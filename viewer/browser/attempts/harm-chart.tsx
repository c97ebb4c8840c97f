import { useRef } from 'preact/hooks';
import type { LiveOutcome } from '../../../contract/live/outcome.js';
import { amount, duration } from '../format.js';
import { useSize } from '../parts/size.js';

const HEIGHT_PX = 190;
const MARGIN = { left: 36, right: 10, top: 22, bottom: 20 };
const MARK_RADIUS_PX = 8;
/** In the order that they are drawn. */
const CURVES = { nothing: 'doing nothing', remedy: 'the remedy', agent: 'the agent' } as const;
const NAMES = Object.keys(CURVES) as (keyof typeof CURVES)[];

/** Bad requests from the report to the horizon, with a line at each action. */
export function HarmChart({ bad_requests: curves, steps }: LiveOutcome) {
  const box = useRef<HTMLElement>(null);
  const { width } = useSize(box);
  const horizonS = curves.step_s * curves.nothing.length || 1;
  const most = 2 * Math.ceil(Math.max(1, ...NAMES.flatMap((name) => curves[name])) / 2);
  const x = (seconds: number) => MARGIN.left + (seconds / horizonS) * (width - MARGIN.left - MARGIN.right);
  const y = (bad: number) => MARGIN.top + (1 - bad / most) * (HEIGHT_PX - MARGIN.top - MARGIN.bottom);
  const stairs = (counts: number[]) =>
    counts.map((bad, i) => `${i ? 'V' : `M${x(0)},`}${y(bad)}H${x((i + 1) * curves.step_s)}`).join('');
  // Where actions crowd, only those with room get their number.
  let numberedPx = Number.NEGATIVE_INFINITY;
  const marks = steps.map(({ at_s }) => {
    const numbered = x(at_s) - numberedPx >= 2 * MARK_RADIUS_PX;
    if (numbered) numberedPx = x(at_s);
    return { px: x(at_s), numbered };
  });
  return (
    <figure ref={box} class="harm" aria-label="Bad requests">
      <figcaption class="key">
        <span>Bad requests in each {duration(1000 * curves.step_s)}:</span>
        {NAMES.map((name) => (
          <span key={name} class={`key-curve ${name}`}>
            {CURVES[name]}, {curves[name].reduce((sum, bad) => sum + bad, 0).toLocaleString('en')} in all
          </span>
        ))}
      </figcaption>
      <svg width="100%" height={HEIGHT_PX} aria-hidden="true">
        {[0, most / 2, most].map((bad) => (
          <g key={bad} class="tick">
            <path d={`M${x(0)},${y(bad)}H${x(horizonS)}`} />
            <text x={x(0) - 10} y={y(bad) + 4} text-anchor="end">
              {amount(bad)}
            </text>
          </g>
        ))}
        {[0, 1, 2, 3, 4].map((part) => (
          <g key={part} class="tick">
            <text x={x((horizonS * part) / 5)} y={HEIGHT_PX - 4} text-anchor="middle">
              {part ? `+${duration((1000 * horizonS * part) / 5)}` : 'report'}
            </text>
          </g>
        ))}
        {NAMES.map((name) => (
          <path
            key={name}
            class={`curve ${name}`}
            d={stairs(curves[name]) + (name === 'nothing' ? `V${y(0)}H${x(0)}` : '')}
          />
        ))}
        {marks.map(({ px, numbered }, i) => (
          <g key={i} class="action" transform={`translate(${px},${MARK_RADIUS_PX + 1})`}>
            <path d={`M0,${MARK_RADIUS_PX}V${y(0) - MARK_RADIUS_PX - 1}`} />
            {numbered && <circle r={MARK_RADIUS_PX} />}
            {numbered && <text y={3.5}>{i + 1}</text>}
          </g>
        ))}
      </svg>
    </figure>
  );
}
