import { mean, quantile } from '../../../../contract/averages.js';
import { groupBy } from '../../../../contract/group-by.js';
import { awaited, type Call, flatten, linkTimeMs, ownTimeMs } from './call-tree.js';

/** What an operation is like when all is well. */
export interface Norm {
  typicalMs: number;
  slowMs: number;
  ownMs: number;
  linkMs: number;
  mostCalls: number;
}

const UNSEEN: Norm = { typicalMs: 0, slowMs: 0, ownMs: 0, linkMs: 0, mostCalls: Number.POSITIVE_INFINITY };
const operationOf = ({ callee, span }: Call) => `${callee}\n${span.name}`;

export function firstAttempts(call: Call): number {
  return awaited(call).filter(({ span }) => span.attempt === undefined).length;
}

export function learnNorms(calmRequests: readonly Call[]): (call: Call) => Norm {
  const norms = new Map<string, Norm>();
  for (const [operation, calls] of groupBy(calmRequests.flatMap(flatten), operationOf)) {
    const durationsMs = calls.map(({ span }) => span.duration_ms);
    norms.set(operation, {
      typicalMs: quantile(durationsMs, 0.5),
      slowMs: quantile(durationsMs, 0.95),
      ownMs: mean(calls.map(ownTimeMs)),
      linkMs: quantile(calls.map(linkTimeMs), 0.5),
      mostCalls: quantile(calls.map(firstAttempts), 1),
    });
  }
  return (call) => norms.get(operationOf(call)) ?? UNSEEN;
}
