import type { ChangeKind } from '../../contract/telemetry.js';
import type { Layer } from '../layers.js';

/** Settings on some entities, and what holds them there. */
export interface HeldLayer extends Layer {
  id: number;
  /** Components, nodes and zones, or single replicas as in "cart-0". */
  at: string[];
  /** They are in force only where this change is. */
  change: string | null;
  /** They end with the processes of this component that are running when they are laid. */
  processesOf: string | null;
}

/** Something done to a platform from outside. It is plain data. */
export type Action =
  | { do: 'lay'; layer: HeldLayer }
  | { do: 'lift'; id: number }
  | { do: 'change'; id: string; component: string; kind: ChangeKind }
  | { do: 'roll-back'; id: string }
  | { do: 'restart'; component: string }
  /** Sets the fewest pods that the autoscaler keeps. */
  | { do: 'scale'; component: string; replicas: number }
  | { do: 'fail-over'; component: string }
  /** Moves every pod off a node, with its data, and keeps new ones away. */
  | { do: 'drain'; node: string }
  /** Sends no requests to a zone's pods where there are others. */
  | { do: 'move-traffic'; zone: string };
