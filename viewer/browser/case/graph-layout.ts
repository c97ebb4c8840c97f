import { Graph, layout, type Point } from '@dagrejs/dagre';
import type { ComponentKind, Topology } from '../../../contract/telemetry.js';

/** Past this many components, boxes have one line and calls run left to right, which packs wide ranks better. */
const MAX_ROOMY = 22;
const MAX_NAME_LETTERS = 26;

export interface PlacedNode extends Point {
  name: string;
  text: string;
  kind: ComponentKind;
  width: number;
  height: number;
}

export interface GraphLayout {
  compact: boolean;
  width: number;
  height: number;
  nodes: PlacedNode[];
  edges: { from: string; to: string; path: string }[];
}

/** Cuts the middle, since long names tend to differ at their ends. */
function shorten(name: string): string {
  const half = MAX_NAME_LETTERS / 2;
  return name.length > MAX_NAME_LETTERS ? `${name.slice(0, half)}…${name.slice(1 - half)}` : name;
}

/** A curve through the points that leaves and meets each one along the direction of the ranks. */
function curve(points: Point[], sideways: boolean): string {
  const steps = points.map(({ x, y }, i) => {
    const last = points[i - 1];
    if (!last) return `M${x},${y}`;
    const [midX, midY] = [(last.x + x) / 2, (last.y + y) / 2];
    return sideways ? `C${midX},${last.y} ${midX},${y} ${x},${y}` : `C${last.x},${midY} ${x},${midY} ${x},${y}`;
  });
  return steps.join('');
}

export function layOut({ components, calls }: Topology): GraphLayout {
  const compact = components.length > MAX_ROOMY;
  const graph = new Graph();
  const spacing = compact ? { nodesep: 6, edgesep: 1, ranksep: 70 } : { nodesep: 14, edgesep: 8, ranksep: 36 };
  graph.setGraph({ ...spacing, rankdir: compact ? 'LR' : 'TB', marginx: 16, marginy: 16 });
  // The library keys plain objects by node id, so names, which may be anything, are not used as ids.
  const ids = new Map(components.map(({ name }, i) => [name, `n${i}`]));
  const nodes = components.map(({ name, kind }, i): PlacedNode => {
    const text = shorten(name);
    const width = Math.max(compact ? 60 : 104, text.length * 6.9 + 42);
    const node = { name, text, kind, width, height: compact ? 24 : 42, x: 0, y: 0 };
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
  const edges = drawn.map(({ from, to, v, w }) => {
    const [caller, callee]: [PlacedNode, PlacedNode] = [graph.node(v), graph.node(w)];
    const forward = Math.sign(compact ? callee.x - caller.x : callee.y - caller.y);
    const port = ({ x, y, width, height }: PlacedNode, side: number): Point =>
      compact ? { x: x + (side * width) / 2, y } : { x, y: y + (side * height) / 2 };
    // Bends alternate between the gaps and the ranks that an edge passes. The latter keep it clear of boxes.
    const bends = (graph.edge(v, w).points as Point[]).slice(1, -1).filter((_, i) => i % 2 === 1);
    return { from, to, path: curve([port(caller, forward), ...bends, port(callee, -forward)], compact) };
  });
  const { width = 0, height = 0 } = graph.graph();
  return { compact, width: Math.max(1, width), height: Math.max(1, height), nodes, edges };
}

export function only({ components, calls, ...rest }: Topology, names: Set<string>): Topology {
  return {
    ...rest,
    components: components.filter(({ name }) => names.has(name)),
    calls: calls.filter(({ from, to }) => names.has(from) && names.has(to)),
  };
}

export function withNeighbours({ calls }: Topology, name: string): Set<string> {
  const touching = calls.filter(({ from, to }) => from === name || to === name);
  return new Set([name, ...touching.flatMap(({ from, to }) => [from, to])]);
}
