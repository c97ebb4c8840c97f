import { entry } from '../evidence/metrics.js';
import type { GraphLayout, PlacedNode, Size } from './graph-shapes.js';

const GAP_PX = 6;
const RANK_GAP_PX = 22;
const MARGIN_PX = 14;
const WIDTHS_TRIED = 40;

const spanOf = (line: PlacedNode[]) => line.reduce((sum, node) => sum + node.width + GAP_PX, -GAP_PX);

/** Deals a rank out over as few lines as will hold it, so that what was on the left stays on the left. */
function linesOf(rank: PlacedNode[], width: number): PlacedNode[][] {
  for (let count = Math.ceil(spanOf(rank) / width); count < rank.length; count++) {
    const lines = Array.from({ length: count }, (_, line) => rank.filter((_node, i) => i % count === line));
    if (lines.every((line) => spanOf(line) <= width)) return lines;
  }
  return rank.map((node) => [node]);
}

function place(ranks: PlacedNode[][], lineWidth: number): Pick<GraphLayout, 'width' | 'height' | 'bands'> {
  const wrapped = ranks.map((rank) => linesOf(rank, lineWidth));
  const width = Math.max(...wrapped.flat().map(spanOf)) + 2 * MARGIN_PX;
  let y = MARGIN_PX;
  const bands = wrapped.map((lines) => {
    const top = y - GAP_PX;
    for (const line of lines) {
      // Spare room goes between the boxes, where it lets the calls show.
      const spare = (width - 2 * MARGIN_PX - spanOf(line)) / (line.length + 1);
      let x = MARGIN_PX + spare;
      for (const node of line) {
        Object.assign(node, { x: x + node.width / 2, y: y + node.height / 2 });
        x += node.width + GAP_PX + spare;
      }
      y += (line[0]?.height ?? 0) + GAP_PX;
    }
    y += RANK_GAP_PX - GAP_PX;
    return { top, bottom: y - RANK_GAP_PX + GAP_PX };
  });
  return { width, height: y - RANK_GAP_PX + MARGIN_PX, bands };
}

/**
 * A large system's ranks are dozens of boxes wide, far too wide to read when fitted to a pane.
 * This keeps the ranks and their order, and wraps each like a paragraph, at the width that shows the names largest.
 */
export function wrapRanks(nodes: PlacedNode[], pane: Size): ReturnType<typeof place> {
  const byDepth = new Map<number, PlacedNode[]>();
  for (const node of nodes.toSorted((a, b) => a.y - b.y || a.x - b.x)) entry(byDepth, node.y, () => []).push(node);
  const ranks = [...byDepth.values()];
  const tried = Array.from({ length: WIDTHS_TRIED }, (_, i) => pane.width * (0.8 + 0.05 * i)).map((lineWidth) => {
    const { width, height } = place(ranks, lineWidth);
    return { lineWidth, scale: Math.min(pane.width / width, pane.height / height) };
  });
  return place(ranks, tried.reduce((best, one) => (one.scale > best.scale ? one : best)).lineWidth);
}
