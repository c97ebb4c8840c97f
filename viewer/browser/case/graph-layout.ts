import { Graph, layout, type Point } from '@dagrejs/dagre';
import type { Topology } from '../../../contract/telemetry.js';
import type { GraphLayout, PlacedNode, Size } from './graph-shapes.js';
import { wrapRanks } from './wrap-ranks.js';

export const NAME_FONT = '560 12px "Inter Variable", system-ui, sans-serif';
/** A drawing that must shrink below this to fit has its ranks wrapped instead. */
const MIN_READABLE_SCALE = 0.7;
const MAX_NAME_LETTERS = 30;
/** Spare height goes between the ranks, up to this factor, where it makes the calls easier to follow. */
const MAX_STRETCH = 1.45;
const ROOMY = { minWidth: 92, padding: 18, height: 42 };
const COMPACT = { minWidth: 50, padding: 32, height: 22 };

const ruler = document.createElement('canvas').getContext('2d');

function boxSize(text: string, { minWidth, padding, height }: typeof ROOMY): Size {
  if (ruler) ruler.font = NAME_FONT;
  return { width: Math.max(minWidth, Math.ceil(ruler?.measureText(text).width ?? 0) + padding), height };
}

/** Cuts the middle, since long names tend to differ at their ends. */
function shorten(name: string): string {
  const half = MAX_NAME_LETTERS / 2;
  return name.length > MAX_NAME_LETTERS ? `${name.slice(0, half)}…${name.slice(1 - half)}` : name;
}

/** A curve from one box to another that passes each bend upright. */
function curve(caller: PlacedNode, bends: Point[], callee: PlacedNode): string {
  const down = callee.y >= caller.y ? 1 : -1;
  // Calls meet a box spread along its side, so that their arrowheads do not pile up.
  const port = (node: PlacedNode, side: number, towards: Point): Point => ({
    x: node.x + (node.width / 3) * Math.tanh((towards.x - node.x) / 300),
    y: node.y + (side * node.height) / 2,
  });
  const points = [port(caller, down, bends[0] ?? callee), ...bends, port(callee, -down, bends.at(-1) ?? caller)];
  const steps = points.map(({ x, y }, i) => {
    const last = points[i - 1];
    return last ? `C${last.x},${(last.y + y) / 2} ${x},${(last.y + y) / 2} ${x},${y}` : `M${x},${y}`;
  });
  return steps.join('');
}

/** Places a system's components, callers above callees, for a pane of about the given size. */
export function layOut({ components, calls }: Topology, pane: Size): GraphLayout {
  const graph = new Graph();
  graph.setGraph({ nodesep: 10, edgesep: 6, ranksep: 26, marginx: 14, marginy: 18 });
  // The library keys plain objects by node id, so names, which may be anything, are not used as ids.
  const ids = new Map(components.map(({ name }, i) => [name, `n${i}`]));
  const nodes = components.map(({ name, kind }, i): PlacedNode => {
    const node = { name, kind, text: shorten(name), ...boxSize(shorten(name), ROOMY), x: 0, y: 0 };
    graph.setNode(`n${i}`, node);
    return node;
  });
  const drawn = calls.flatMap(({ from, to }) => {
    const [v, w] = [ids.get(from), ids.get(to)];
    if (!v || !w || v === w || graph.hasEdge(v, w)) return [];
    graph.setEdge(v, w, {});
    return { from, to, v, w };
  });
  layout(graph);
  const { width = 1, height = 1 } = nodes.length > 0 ? graph.graph() : {};
  const compact = Math.min(pane.width / width, pane.height / height) < MIN_READABLE_SCALE;
  const linked = new Set(drawn.flatMap(({ from, to }) => [from, to]));
  for (const node of compact ? nodes : []) {
    Object.assign(node, boxSize(node.text, COMPACT), !linked.has(node.name) && { y: Number.MAX_VALUE });
  }
  const spare = (pane.height / height) * Math.max(1, width / pane.width);
  const stretch = compact ? 1 : Math.max(1, Math.min(MAX_STRETCH, spare));
  for (const node of nodes) node.y *= stretch;
  const extent = compact ? wrapRanks(nodes, pane) : { width, height: height * stretch, bands: [] };
  const edges = drawn.map(({ from, to, v, w }) => {
    // Bends alternate between the gaps and the ranks that an edge passes. The latter keep it clear of boxes.
    const inRanks = (graph.edge(v, w).points as Point[]).slice(1, -1).filter((_, i) => i % 2 === 1);
    const bends = compact
      ? []
      : inRanks.flatMap(({ x, y }) => [-1, 1].map((side) => ({ x, y: y * stretch + (side * ROOMY.height) / 3 })));
    if (graph.node(v).y > graph.node(w).y) bends.sort((a, b) => b.y - a.y);
    return { from, to, path: curve(graph.node(v), bends, graph.node(w)) };
  });
  return { compact, ...extent, nodes, edges };
}
