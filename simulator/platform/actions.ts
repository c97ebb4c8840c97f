import type { ChangeKind } from '../../contract/telemetry.js';
import type { Layer } from '../layers.js';

/** Settings on some entities, and what holds them there. */
export interface HeldLayer extends Layer {
  id: number;
  /** Components, nodes and zones, or single replicas as in "cart-0". */
  at: string[];
  /** They are in force only where this change is. */
  change: string | null;
  /** They end with the processes of this component that are running when their source first lays any. */
  processesOf: string | null;
  /** A further name by which they can be suspended. */
  tag?: string | undefined;
  /** While it is in force, earlier or later layers with these changes or tags are not: anywhere, or at one replica. */
  suspends?: { names: string[]; replica?: string };
}

/** Something done to a platform from outside. It is plain data. */
export type Action =
  | { do: 'lay'; layer: HeldLayer }
  | { do: 'lift'; id: number }
  | { do: 'change'; id: string; component: string; kind: ChangeKind }
  | { do: 'restart'; component: string }
  /** Sets the fewest pods that the autoscaler keeps. */
  | { do: 'scale'; component: string; replicas: number }
  | { do: 'fail-over'; component: string }
  /** Moves every pod off a node, with its data, and keeps new ones away. */
  | { do: 'drain'; node: string }
  /** Sends no requests to a zone's pods where there are others. */
  | { do: 'move-traffic'; zone: string }
  /** Opens a drained node, or a zone that traffic was moved from, again. */
  | { do: 'reopen'; place: string }
  | { do: 'later'; afterS: number; action: Action };
