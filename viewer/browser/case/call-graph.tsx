import { useMemo } from 'preact/hooks';
import { healthAt, isUnwell } from '../evidence/health.js';
import { nearest } from '../evidence/metrics.js';
import { classes, count } from '../format.js';
import { Segments } from '../parts/filters.js';
import { adjust, useRoute } from '../route.js';
import { layOut } from './graph-layout.js';
import { GraphNode } from './graph-node.js';
import { affectedComponents, only, withCallers, withNeighbours } from './graph-scope.js';
import type { PaneProps } from './incident.js';
import { PanZoom } from './pan-zoom.js';

/** Names cannot be read with more than this in view, so a larger system opens on its affected part. */
const MAX_READABLE = 70;
/** The layout is for a typical pane, so that it stays put as the window changes. */
const PANES = {
  usual: { width: 650, height: 530 },
  wide: { width: 1400, height: 600 },
  stacked: { width: 980, height: 400 },
};
/** As in the style sheet: below this the graph lies above the evidence. */
const narrow = matchMedia('(max-width: 1150px)');

export function CallGraph({ incident, truth, focus }: PaneProps) {
  const { params } = useRoute();
  const { topology, health, metrics } = incident;
  const cause = truth?.label.component;
  // A case with no story still has its two ends.
  const chain =
    truth?.story?.chain.map(({ entity }) => entity) ?? (cause && truth.label.site ? [cause, truth.label.site] : []);
  const roleOf = (name: string) =>
    name === cause ? 'cause' : name === truth?.label.site ? 'site' : chain.includes(name) ? 'link' : undefined;
  const selected = topology.components.find(({ name }) => name === focus.component)?.name;
  const affected = useMemo(
    () => affectedComponents(incident).filter((name) => topology.components.some((one) => one.name === name)),
    [incident],
  );
  const scopes: [string, string][] = [['all', 'All']];
  if (affected.length > 0) scopes.push(['affected', 'Affected']);
  if (selected) scopes.push(['near', 'Neighbours']);
  const wide = params.has('wide');
  const usual = topology.components.length > MAX_READABLE && affected.length > 0 && !wide ? 'affected' : 'all';
  const scope = scopes.find(([name]) => name === params.get('graph'))?.[0] ?? usual;

  const pointedAt = [cause, selected, ...chain].filter((name) => typeof name === 'string');
  const part = useMemo(
    () =>
      scope === 'near' && selected
        ? withNeighbours(topology, selected)
        : withCallers(topology, [...affected, ...pointedAt]),
    [topology, scope, truth, selected],
  );
  const shown = JSON.stringify([wide, scope === 'all' || [...part].sort()]);
  const graph = useMemo(
    () =>
      layOut(
        scope === 'all' ? topology : only(topology, part),
        PANES[narrow.matches ? 'stacked' : wide ? 'wide' : 'usual'],
      ),
    [topology, shown],
  );
  const position = nearest(metrics.timesMs, focus.timeMs);

  return (
    <>
      <div class="toolbar">
        <h2>Call graph</h2>
        <span class="muted grow">
          {scope !== 'all' && `${graph.nodes.length} of `}
          {count(topology.components.length, 'component')}
        </span>
        {scopes.length > 1 && <Segments param="graph" value={scope} options={scopes} />}
        <button type="button" aria-pressed={wide} onClick={() => adjust({ wide: wide ? null : 1 })}>
          Wide
        </button>
      </div>
      <button type="button" class="skip" onClick={() => document.querySelector<HTMLElement>('.track > input')?.focus()}>
        Skip the graph
      </button>
      <PanZoom
        key={shown}
        label="Call graph"
        width={graph.width}
        height={graph.height}
        focus={graph.nodes.find(({ name }) => name === (selected ?? cause))}
      >
        <marker
          id="arrow"
          viewBox="0 0 8 8"
          refX="7"
          refY="4"
          markerWidth="7"
          markerHeight="7"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 .5L8 4L0 7.5z" />
        </marker>
        {graph.bands.map(({ top, bottom }) => (
          <rect key={top} class="band" x={6} y={top} width={graph.width - 12} height={bottom - top} rx={8} />
        ))}
        {graph.edges.map(({ from, to, path }) => {
          const [caller, callee] = [healthAt(health, from, position), healthAt(health, to, position)];
          const touched = from === selected || to === selected;
          const look = classes(
            'edge',
            graph.compact && 'faint',
            isUnwell(caller) && isUnwell(callee) && `unwell ${callee.state}`,
            touched && 'touched',
            chain.some((name, i) => (name === from || name === to) && [from, to].includes(chain[i + 1] ?? '')) &&
              'chained',
          );
          return <path key={`${from}\n${to}`} class={look} d={path} marker-end="url(#arrow)" />;
        })}
        {/* The chain comes last, so that nothing covers its tags. */}
        {graph.nodes
          .toSorted((a, b) => Number(Boolean(roleOf(a.name))) - Number(Boolean(roleOf(b.name))))
          .map((node) => (
            <GraphNode
              key={node.name}
              node={node}
              health={healthAt(health, node.name, position)}
              compact={graph.compact}
              selected={node.name === selected}
              part={roleOf(node.name)}
            />
          ))}
      </PanZoom>
    </>
  );
}
