import type { Point } from '@dagrejs/dagre';
import type { ComponentKind } from '../../../contract/telemetry.js';

export interface Size {
  width: number;
  height: number;
}

export interface PlacedNode extends Point, Size {
  name: string;
  text: string;
  kind: ComponentKind;
}

export interface GraphLayout extends Size {
  /** Boxes have one line, and calls pass behind them. */
  compact: boolean;
  nodes: PlacedNode[];
  edges: { from: string; to: string; path: string }[];
  /** Where each wrapped rank lies. */
  bands: { top: number; bottom: number }[];
}
