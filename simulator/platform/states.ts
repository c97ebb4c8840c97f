interface Seen {
  timeUs: number;
  component: string;
}

export interface PodState extends Seen {
  of: 'pod';
  name: string;
  slot: number;
  revision: number;
  /** The ids of the changes that it was made with. */
  changes: ReadonlySet<string>;
  node: string | null;
  /** It is `down` between two processes. */
  phase: 'pending' | 'starting' | 'running' | 'down' | 'gone';
  ready: boolean;
  /** Set once it has been told to stop. */
  goneAtUs: number | null;
  /** When its latest process started. */
  startedAtUs: number;
  restarts: number;
  sidecarRestarts: number;
  /** How its last process ended, if one has. */
  exit: Exit | null;
  primary: boolean;
}

export interface Exit {
  atUs: number;
  reason: 'memory' | 'probe' | 'crash';
  backoffS: number;
}

/** A component as a whole. */
export interface SetState extends Seen {
  of: 'set';
  wanted: number;
  revision: number;
  /** The autoscaler's bounds, and what the load calls for. */
  floor: number;
  ceiling: number;
  calledFor: number;
  /** Another component whose pods are listed among its own. */
  alsoSelects: string | null;
}

export interface NodeState extends Seen {
  of: 'node';
  ready: boolean;
  pressed: boolean;
  drained: boolean;
}

/** How one part of the platform stands, from a time on. */
export type PlatformState = PodState | SetState | NodeState;
