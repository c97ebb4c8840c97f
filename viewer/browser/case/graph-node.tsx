import type { ComponentKind } from '../../../contract/telemetry.js';
import { type Health, isUnwell, type State } from '../evidence/health.js';
import { classes } from '../format.js';
import { here } from '../route.js';
import type { PlacedNode } from './graph-shapes.js';

const KIND_ICONS: Record<ComponentKind, string> = {
  client: 'M7 1.5a2.5 2.5 0 1 0 0 5a2.5 2.5 0 0 0 0-5M2 12.5c0-5 10-5 10 0',
  gateway: 'M8 2h4v10H8M1.5 7H9M6.5 4.5L9 7L6.5 9.5',
  service: 'M7 1l5.2 3v6L7 13l-5.2-3V4z',
  database: 'M2 3.5c0-2.7 10-2.7 10 0s-10 2.7-10 0v7c0 2.7 10 2.7 10 0v-7',
  cache: 'M8 1L2.5 8H7l-1 5l5.5-7H7z',
  queue: 'M2 3v8M5.3 3v8M8.7 3v8M12 3v8',
  provider: 'M4 11a2.7 2.7 0 0 1-.3-5.4a3.5 3.5 0 0 1 6.7.4a2.5 2.5 0 0 1 .1 5z',
  job: 'M7 1.5a5.5 5.5 0 1 0 0 11a5.5 5.5 0 0 0 0-11M7 4v3l2 1.5',
  unknown: 'M2.5 2.5h9v9h-9z',
};

/** Each bad state has a shape as well as a colour. */
const STATE_ICONS: Partial<Record<State, string>> = {
  slow: 'M7 1.5l6 11H1z',
  failing: 'M7 .5L13.5 7L7 13.5L.5 7z',
  down: 'M3.2 1L7 4.8L10.8 1L13 3.2L9.2 7L13 10.8L10.8 13L7 9.2L3.2 13L1 10.8L4.8 7L1 3.2z',
};

export function StateIcon({ state }: { state: State }) {
  const path = STATE_ICONS[state];
  return path ? (
    <svg viewBox="0 0 14 14" aria-hidden="true">
      <path class="state-icon" d={path} />
    </svg>
  ) : null;
}

export function HealthKey() {
  return (
    <span class="key">
      {(['slow', 'failing', 'down'] as const).map((state) => (
        <span key={state} class={state}>
          <StateIcon state={state} />
          {state}
        </span>
      ))}
    </span>
  );
}

interface Props {
  node: PlacedNode;
  health: Health;
  compact: boolean;
  selected: boolean;
  /** Its place in the chain, once that is revealed. */
  part: 'cause' | 'site' | 'link' | undefined;
}

export function GraphNode({ node, health, compact, selected, part }: Props) {
  const { name, text, kind, x, y, width, height } = node;
  const stateIcon = STATE_ICONS[health.state];
  const tag = part !== 'link' && part;
  const description = `${name}, ${kind}: ${health.note}${tag ? `, the ${tag}` : ''}`;
  return (
    <a
      href={here({ component: selected ? null : name, metric: null })}
      class={classes('node', health.state, part && 'cause')}
      aria-label={description}
      aria-current={selected}
    >
      <title>{description}</title>
      <g transform={`translate(${x - width / 2},${y - height / 2})`}>
        <rect class="ring" x={-3.5} y={-3.5} width={width + 7} height={height + 7} rx={10} />
        <rect class="box" width={width} height={height} rx={7} />
        <path
          class={stateIcon ? 'state-icon' : 'kind-icon'}
          d={stateIcon ?? KIND_ICONS[kind]}
          transform={compact ? 'translate(6,4)' : 'translate(8,23) scale(0.8)'}
        />
        <text x={compact ? 25 : 9} y={compact ? 15 : 17}>
          {text}
        </text>
        {!compact && (
          <text class="note" x={23} y={32.5}>
            {isUnwell(health) || kind === 'unknown' ? health.note : kind}
          </text>
        )}
        {tag && (
          <g class="cause-tag" transform={`translate(${width - 40},${height - 4})`}>
            <rect width={48} height={15} rx={7.5} />
            <text x={24} y={11}>
              {tag}
            </text>
          </g>
        )}
      </g>
    </a>
  );
}
