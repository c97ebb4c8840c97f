import { clock, duration } from '../format.js';
import { Choice } from '../parts/filters.js';
import { adjust } from '../route.js';
import { around } from './focus.js';
import type { PaneProps } from './incident.js';

const LENGTHS_MS = [10, 30, 60, 120, 300, 900, 3600].map((seconds) => seconds * 1000);

/** The component and the range of time, as each pane offers them. */
export function FocusControls({
  incident,
  focus: { timeMs, range },
  components,
}: PaneProps & { components: string[] }) {
  const choose = (lengthMs: number) => adjust(lengthMs ? around(incident, timeMs, lengthMs) : { from: null, to: null });
  return (
    <>
      <Choice
        param="component"
        label="Component"
        any="Every component"
        options={components}
        clears={{ metric: null }}
      />
      <select
        aria-label="Time range"
        class={range ? 'set' : 'snug'}
        value={range ? 'chosen' : '0'}
        onChange={(event) => choose(Number(event.currentTarget.value))}
      >
        {range && <option value="chosen">{range.map((end) => clock(end)).join(' to ')}</option>}
        <option value="0">Whole window</option>
        {LENGTHS_MS.filter((lengthMs) => lengthMs < incident.endMs - incident.startMs).map((lengthMs) => (
          <option key={lengthMs} value={lengthMs}>
            {duration(lengthMs)} around {clock(timeMs)}
          </option>
        ))}
      </select>
    </>
  );
}
