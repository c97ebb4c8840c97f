import { callsOf, operationOf, type System, splitEndpoint } from '../contract/system.js';
import type { SettingsPatch } from '../simulator/settings.js';

/** A call that one of a component's operations makes itself. */
interface Statement {
  /** The caller's operation. */
  run: string;
  /** Expected calls for each run of it. */
  times: number;
}

/** It reads the call plans, so it knows of a job's calls, which no journey makes. */
export function statementsSent(system: System, from: string, to: string, sort: 'reads' | 'writes'): Statement[] {
  return Object.entries(system.components[from]?.operations ?? {}).flatMap(([run, operation]) =>
    callsOf(operation).flatMap(({ call: { call, probability, times } }) =>
      splitEndpoint(call)[0] === to && operationOf(system, call).writes === (sort === 'writes')
        ? { run, times: probability * times }
        : [],
    ),
  );
}

/** Keeps a job running, and has its pods send a database this many more statements a second between them. */
export function sending(
  system: System,
  job: string,
  database: string,
  { sort, perS, cost }: { sort: 'reads' | 'writes'; perS: number; cost: number },
): SettingsPatch {
  const all = statementsSent(system, job, database, sort);
  const operation = all[0]?.run ?? null;
  const eachRun = all.reduce((sum, { run, times }) => sum + (run === operation ? times : 0), 0) || 1;
  const pods = system.components[job]?.replicas ?? 1;
  return { jobRunsOn: true, extraRuns: { operation, perS: Math.min(500, perS / eachRun / pods), cost } };
}
