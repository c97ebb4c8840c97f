import type { Benchmark, Protocol } from '../../contract/benchmark.js';
import type { PackedCase } from '../../contract/evidence.js';
import type { Difficulty, Label } from '../../contract/label.js';

/** Incidents are asked for by numbers below this. Those above are kept for redraws. */
export const INCIDENT_NUMBERS = 2 ** 48;

export interface Incident {
  packed: PackedCase;
  label: Label;
  /** Lends the public folder of a whole testbed that has this case, which a live incident begins from. */
  inTestbed<T>(use: (publicDir: string) => Promise<T>): Promise<T>;
}

/** Where episodes come from. The same number and difficulty always give the same incident. */
export interface IncidentSource {
  prompt: Benchmark['prompt'];
  protocol: Protocol;
  incident(n: number, difficulty?: Difficulty): Promise<Incident>;
  close(): Promise<void>;
}
