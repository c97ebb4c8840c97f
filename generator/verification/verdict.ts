import type { CheckResult } from '../../contract/case-record.js';
import type { Evidence } from '../../contract/evidence.js';
import type { Candidate } from '../../faults/eligibility.js';
import type { InjectionEntry } from '../../faults/injection.js';
import type { Scene } from '../../faults/signatures/conditions.js';
import type { Recording } from '../../simulator/recording.js';
import type { Scenario } from '../scenarios/scenario.js';

/** What the checks are made on. `control` is null in containers, and where there is no fault. */
export interface Observations {
  scenario: Scenario;
  candidates: readonly Candidate[];
  /** The cause that the label would name; null for none. */
  cause: Candidate | null;
  run: Recording;
  control: Recording | null;
  evidence: Evidence;
  /** The faulty run's. */
  journal: InjectionEntry[];
}

export interface Verdict {
  /** In the design's order. A case must pass all. */
  checks: CheckResult[];
  scene: Scene;
  /** Other causes whose signatures hold. */
  rivals: string[];
  /** On a platform, with a fault: where the alerted journey's bad requests go wrong. */
  site: string | null;
}

export type Finding = Omit<CheckResult, 'check'>;
