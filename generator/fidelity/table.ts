import type { Pair } from '../../contract/fidelity.js';
import { FORMAT_VERSION } from '../../contract/format.js';
import { type Agreement, agreementOf, isVerified, judgedPair } from './agreement.js';

/** 28 of 32. */
const LEAST_AGREEING_SHARE = 0.875;

export interface FaultFidelity {
  fault: string;
  container_runs: number;
  /** Whether some run in containers passed every check. */
  verified: boolean;
  /** Null if no scenario passed its checks on the virtual runtime, so that none was compared. */
  comparison: ({ component: string } & Agreement) | null;
}

export interface Fidelity {
  format_version: typeof FORMAT_VERSION;
  system: string;
  /** Every fault has a verified container case, and at least seven in eight agree. */
  passed: boolean;
  verified: number;
  agreeing: number;
  /** A test of the rule itself: how often one fault's virtual symptoms agree with another fault's in containers. */
  mismatched: { pairs: number; agreeing: number };
  faults: FaultFidelity[];
}

export function tabulate(system: string, pairsByFault: Map<string, Pair[]>): Fidelity {
  const faults = [...pairsByFault].map(([fault, pairs]): FaultFidelity => {
    const pair = judgedPair(pairs);
    return {
      fault,
      container_runs: pairs.length,
      verified: pairs.some(({ docker }) => isVerified(docker)),
      comparison: pair ? { component: pair.component, ...agreementOf(pair) } : null,
    };
  });
  const judged = [...pairsByFault.values()].flatMap((pairs) => judgedPair(pairs) ?? []);
  const mismatched = judged.flatMap((pair) =>
    judged.filter((other) => other !== pair).map(({ docker }) => agreementOf({ ...pair, docker }).symptoms_agree),
  );
  const verified = faults.filter((row) => row.verified).length;
  const agreeing = faults.filter(({ comparison }) => comparison?.agrees).length;
  return {
    format_version: FORMAT_VERSION,
    system,
    passed: verified === faults.length && agreeing >= LEAST_AGREEING_SHARE * faults.length,
    verified,
    agreeing,
    mismatched: { pairs: mismatched.length, agreeing: mismatched.filter(Boolean).length },
    faults,
  };
}
