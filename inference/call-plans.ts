import type { ObservedOperation } from './observations.js';

export interface PlannedCall {
  call: string;
  probability: number;
  times: number;
  optional: boolean;
}

/** Steps in order; the calls of one step are made at the same time. */
export type Plan = PlannedCall[][];

export function rounded(value: number): number {
  return Number(value.toPrecision(3));
}

/** Each call in its usual place, made as often as it was seen. Repeats that always come together are one step. */
function planOf({ slots, count }: ObservedOperation): Plan {
  const steps: Plan = [];
  for (const slot of [...slots.values()].sort((a, b) => a.summedPlace / a.count - b.summedPlace / b.count)) {
    const call = {
      call: slot.endpoint,
      probability: rounded(slot.count / count),
      times: 1,
      optional: slot.detached > slot.count / 2,
    };
    const last = steps.at(-1);
    if (last && (slot.concurrent > slot.count / 2 || (call.optional && last[0]?.optional))) last.push(call);
    else steps.push([call]);
  }
  const merged: Plan = [];
  for (const step of steps) {
    const [only] = step;
    const twin = merged.find(
      ([other, more]) =>
        step.length === 1 && !more && other?.call === only?.call && other?.probability === only?.probability,
    )?.[0];
    if (twin) twin.times++;
    else merged.push(step);
  }
  return merged;
}

/**
 * The plans of the operations that users can reach, callees before their callers. A call that would close a cycle
 * is left out, since a simulated request must come to an end.
 */
export function planFrom(entries: string[], operations: Map<string, ObservedOperation>) {
  const plans = new Map<string, Plan>();
  const cuts: string[] = [];
  const walk = (endpoint: string, trail: string[]) => {
    const operation = operations.get(endpoint);
    if (!operation || plans.has(endpoint)) return;
    const path = [...trail, endpoint];
    const plan = planOf(operation).map((step) =>
      step.filter(({ call }) => {
        if (path.includes(call)) cuts.push(`${endpoint} to ${call}`);
        else walk(call, path);
        return !path.includes(call);
      }),
    );
    plans.set(
      endpoint,
      plan.filter((step) => step.length > 0),
    );
  };
  for (const entry of entries) walk(entry, []);
  return { plans, cuts: [...new Set(cuts)] };
}
