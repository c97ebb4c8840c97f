import type { ChangedSignals } from '../../contract/case-record.js';
import type { Outcome, Pair, Symptom } from '../../contract/fidelity.js';
import { USERS } from '../../contract/telemetry.js';

/** Of the symptoms seen on either runtime, more than this share must be seen on both. */
const LEAST_OVERLAP = 0.5;

export interface Agreement {
  /** The checks and the symptoms both agree. */
  agrees: boolean;
  checks_agree: boolean;
  symptoms_agree: boolean;
  /** The checks that passed on one runtime only, each with what it found where it failed. */
  differing_checks: { check: string; detail: string }[];
  shared: Symptom[];
  virtual_only: Symptom[];
  docker_only: Symptom[];
  /** The target's signals that moved one way on one runtime, and only the other way on the other. */
  opposed: string[];
}

const keyOf = ({ component, signal, direction }: Symptom) => `${component}\n${signal}\n${direction}`;

/** Replicas count as one component, so that having many does not give it more weight. Journeys stay apart. */
export function symptomsOf({ metrics, logs, spans }: ChangedSignals): Symptom[] {
  const all: Symptom[] = [
    ...metrics.map(({ component, instance, metric, direction }) => ({
      component,
      signal: component === USERS ? `${instance} ${metric}` : metric,
      direction,
    })),
    ...logs.map(({ component, pattern }) => ({ component, signal: `log "${pattern}"`, direction: 'up' as const })),
    ...spans.map(({ component, name, aspect, direction }) => ({
      component,
      signal: `span ${name} ${aspect}`,
      direction,
    })),
  ];
  return [...new Map(all.map((symptom) => [keyOf(symptom), symptom])).values()];
}

/** The rule for agreement. A signal that is still on both runtimes is no symptom, so it counts for nothing. */
export function agreementOf({ component, virtual, docker }: Omit<Pair, 'draw'>): Agreement {
  const seenOn = ({ symptoms }: Outcome) => {
    const keys = new Set(symptoms.map(keyOf));
    return (symptom: Symptom) => keys.has(keyOf(symptom));
  };
  const [onVirtual, onDocker] = [seenOn(virtual), seenOn(docker)];
  const shared = virtual.symptoms.filter(onDocker);
  const virtual_only = virtual.symptoms.filter((symptom) => !onDocker(symptom));
  const docker_only = docker.symptoms.filter((symptom) => !onVirtual(symptom));
  const atTarget = (symptoms: Symptom[]) => symptoms.filter((s) => s.component === component).map((s) => s.signal);
  const opposed = atTarget(virtual_only).filter((signal) => atTarget(docker_only).includes(signal));
  const seen = shared.length + virtual_only.length + docker_only.length;
  const symptoms_agree = shared.length > LEAST_OVERLAP * seen && opposed.length === 0;

  const failedOnlyOn = (one: Outcome, other: Outcome) =>
    one.checks.filter(({ check, passed }) => !passed && other.checks.some((c) => c.check === check && c.passed));
  const differing = [...failedOnlyOn(docker, virtual), ...failedOnlyOn(virtual, docker)];
  return {
    agrees: differing.length === 0 && symptoms_agree,
    checks_agree: differing.length === 0,
    symptoms_agree,
    differing_checks: differing.map(({ check, detail }) => ({ check, detail })),
    shared,
    virtual_only,
    docker_only,
    opposed,
  };
}

/**
 * The one pair that a fault is judged on: the first whose containers were healthy before the onset. That choice
 * cannot depend on what the fault did, and a later, luckier pair never takes its place.
 */
export function judgedPair(pairs: readonly Pair[]): Pair | undefined {
  const healthy = ({ docker }: Pair) => docker.checks.some(({ check, passed }) => check === 'baseline' && passed);
  return pairs.find(healthy) ?? pairs[0];
}

export const isVerified = ({ checks }: Pick<Outcome, 'checks'>) => checks.every(({ passed }) => passed);
