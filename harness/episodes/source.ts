import type { Benchmark, Protocol } from '../../contract/benchmark.js';
import type { PackedCase } from '../../contract/evidence.js';
import type { Difficulty, Label } from '../../contract/label.js';

export interface Incident {
  packed: PackedCase;
  label: Label;
}

/** Where episodes come from. The same number and difficulty always give the same incident. */
export interface IncidentSource {
  prompt: Benchmark['prompt'];
  protocol: Protocol;
  incident(n: number, difficulty?: Difficulty): Promise<Incident>;
  close(): Promise<void>;
}
