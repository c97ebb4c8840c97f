import { useEffect, useMemo, useState } from 'preact/hooks';
import { nearest } from '../evidence/metrics.js';
import { clock } from '../format.js';
import { adjust } from '../route.js';
import { at, secondsIn } from './focus.js';
import { HealthKey } from './graph-node.js';
import type { Incident, PaneProps } from './incident.js';

const PLAY_STEP_MS = 120;
const STACKED = ['down', 'failing', 'slow'] as const;

/** How many components are unwell over the window, as one stacked path a state, in a box of 1 by 1. */
function unwellBars({ health, metrics: { timesMs }, startMs, endMs }: Incident): { state: string; path: string }[] {
  const all = [...health.values()];
  const counts = timesMs.map((_, i) => STACKED.map((state) => all.filter((each) => each[i]?.state === state).length));
  const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
  const tallest = counts.reduce((most, stack) => Math.max(most, sum(stack)), 4);
  const x = (timeMs: number) => (timeMs - startMs) / (endMs - startMs);
  return STACKED.map((state, level) => {
    const bars = counts.map((stack, i) => {
      const [left, right] = [x(timesMs[i - 1] ?? startMs), x(timesMs[i] ?? endMs)];
      const [bottom, top] = [level, level + 1].map((end) => 1 - sum(stack.slice(0, end)) / tallest);
      return bottom === top ? '' : `M${left + (right - left) * 0.15},${bottom}V${top}H${right}V${bottom}z`;
    });
    return { state, path: bars.join('') };
  });
}

export function Timeline({ incident, truth, focus }: PaneProps) {
  const { timeMs, range } = focus;
  const { startMs, endMs, reportedMs, changes, metrics } = incident;
  const bars = useMemo(() => unwellBars(incident), [incident]);
  const [playing, setPlaying] = useState(false);
  const spanS = secondsIn(incident, endMs);
  const stepMs = (endMs - startMs) / Math.max(1, metrics.timesMs.length);
  const left = (atMs: number) => ({
    left: `${Math.max(0, Math.min(100, (100 * secondsIn(incident, atMs)) / spanS))}%`,
  });
  const moveTo = (atMs: number) => adjust(at({ incident, focus }, atMs));
  const scrape = (steps: number) => metrics.timesMs[nearest(metrics.timesMs, timeMs) + steps];

  useEffect(() => {
    if (!playing) return;
    const next = scrape(1);
    if (next === undefined || timeMs >= endMs) return setPlaying(false);
    // It waits while a button is down, since a row that moved from under the pointer would lose the click.
    const timer = setInterval(() => document.documentElement.matches(':active') || moveTo(next), PLAY_STEP_MS);
    return () => clearInterval(timer);
  }, [playing, timeMs, range?.join()]);

  function togglePlay() {
    if (!playing && timeMs >= Math.min(reportedMs, endMs - stepMs)) moveTo(startMs);
    setPlaying(!playing);
  }

  function onKeyDown(event: KeyboardEvent) {
    const steps = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    const next = steps && scrape(steps);
    if (!next) return;
    event.preventDefault();
    moveTo(next);
  }

  return (
    <div class="timeline">
      <div class="toolbar">
        <button type="button" class="play" onClick={togglePlay}>
          {playing ? 'Pause' : 'Replay'}
        </button>
        <output class="grow">
          <b>{clock(timeMs)}</b> <span class="muted">UTC</span>
        </output>
        <HealthKey />
      </div>
      <div class="track">
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
          {bars.map(({ state, path }) => (
            <path key={state} class={state} d={path} />
          ))}
        </svg>
        {range && (
          <span class="range-band" style={{ ...left(range[0]), width: left(startMs + range[1] - range[0]).left }} />
        )}
        <span class={secondsIn(incident, reportedMs) > 0.88 * spanS ? 'flag late' : 'flag'} style={left(reportedMs)}>
          <span>reported</span>
        </span>
        {truth?.onsetMs !== undefined && (
          <span class="flag onset" style={left(truth.onsetMs)}>
            <span>onset</span>
          </span>
        )}
        <input
          type="range"
          aria-label="Time"
          aria-valuetext={clock(timeMs)}
          min={0}
          max={spanS}
          value={secondsIn(incident, timeMs)}
          onKeyDown={onKeyDown}
          onInput={(event) => moveTo(startMs + 1000 * event.currentTarget.valueAsNumber)}
        />
        {changes.map((change, i) => (
          <span
            key={i}
            class="change-mark"
            style={left(change.timeMs)}
            title={`${clock(change.timeMs)} ${change.component}: ${change.summary}`}
          />
        ))}
      </div>
      <div class="track-ends muted">
        <span>{clock(startMs)}</span>
        <span>Bars count unwell components{changes.length > 0 && '; dots are changes'}</span>
        <span>{clock(endMs)}</span>
      </div>
    </div>
  );
}
