import { observedQuantile } from '../../contract/averages.js';
import { runsOwnCode } from '../../contract/layout.js';
import { CallWatch } from '../../faults/call-watch.js';
import { inject, prepare } from '../../faults/inject.js';
import type { Injection } from '../../faults/injection.js';
import type { Mechanism } from '../../faults/mechanism.js';
import { Switchboard } from '../../faults/switchboard.js';
import { userRequests } from '../../simulator/recording.js';
import { ROUTE_BOUNDS_US } from '../../simulator/telemetry/routes.js';
import type { HealthyRun } from '../systems/healthy-run.js';
import { usersOnlyRuntime } from '../verification/excerpts.js';
import { attainments } from '../verification/objectives.js';

/** Standing conditions settle before the onset, and what builds up slowly has done so by the time that is judged. */
const [ONSET_US, JUDGED_US, END_US] = [15e6, 45e6, 75e6];
const SCRAPE_US = 15e6;
/** With fewer calls, one scrape says too little for a rule to act on. */
const LEAST_CALLS_PER_S = 0.5;
const LOADED_TIMES = 2;
const LEAST_SLOW_US = 100_000;

/** A service's calls to one peer, which a rule could watch. */
export interface Call {
  from: string;
  to: string;
  slowMs: number;
  usualPerS: number;
}

/** What some faults did in a short run of their own. */
export interface Effects {
  /** By journey: how many times over its bad requests used up what its objective allows. */
  burns: Map<string, number>;
  /** The share of bad calls, where there were enough calls to tell. */
  badShares: Map<Call, number>;
  /** The components that got far more calls than usual from some service. */
  loaded: Set<string>;
}

/** Tries faults on a system for about a minute, to see whom they hurt. It costs a small part of a case's run. */
export class Rehearsals {
  readonly calls: Call[];

  constructor(
    readonly run: HealthyRun,
    private readonly mechanisms: ReadonlyMap<string, Mechanism>,
  ) {
    const { topology, after } = run.scene;
    this.calls = topology.calls.flatMap(({ from, to }) => {
      const kind = run.system.components[from]?.kind;
      const rows = after.calls.get(from)?.get(to) ?? [];
      if (!kind || !runsOwnCode(kind) || rows.length < LEAST_CALLS_PER_S * 60 * after.minutes) return [];
      const usualUs =
        observedQuantile(
          rows.map((row) => after.spans.durationUs(row)),
          0.95,
        ) ?? 0;
      const slowUs = ROUTE_BOUNDS_US.find((boundUs) => boundUs >= Math.max(LEAST_SLOW_US, 1.5 * usualUs));
      return slowUs ? { from, to, slowMs: slowUs / 1000, usualPerS: rows.length / (60 * after.minutes) } : [];
    });
  }

  /** `striking` begin at once and in full. `standing` have only their standing conditions. */
  of(striking: readonly Injection[], standing: readonly Injection[] = []): Effects {
    const { system, additions, journeys } = this.run;
    const board = new Switchboard(system, additions);
    const scripts = [...striking, ...standing].flatMap((drawn) => {
      const mechanism = this.mechanisms.get(drawn.fault);
      const now = { ...drawn, shape: 'sudden' as const, onsetUs: ONSET_US, removalUs: END_US, lastsUntilUs: END_US };
      const prepared = prepare(system, now, mechanism, board);
      return mechanism && striking.includes(drawn) ? [prepared, inject(system, now, mechanism, board, [])] : prepared;
    });
    const workload = { shape: 'steady' as const, surges: [], crawls: [] };
    const stage = { system, workload, streamKey: 'rehearsal', durationUs: END_US, scrapeEveryUs: SCRAPE_US, additions };
    const recording = usersOnlyRuntime(END_US)(stage, scripts);
    const objectives = [...journeys.values()].map(({ objective }) => objective);
    const fared = attainments(userRequests(recording), objectives, JUDGED_US, END_US);
    const samples = recording.samples.filter(({ counters }) => counters?.platform);
    const early = samples.filter(({ timeUs }) => timeUs <= JUDGED_US);
    const [badShares, loaded] = [new Map<Call, number>(), new Set<string>()];
    const judgedS = (END_US - JUDGED_US) / 1e6;
    for (const call of this.calls) {
      const watch = new CallWatch(call.from, call.to, call.slowMs);
      watch.look(early);
      const { calls, bad } = watch.look(samples);
      if (calls >= LEAST_CALLS_PER_S * judgedS) badShares.set(call, bad / calls);
      if (calls >= LOADED_TIMES * call.usualPerS * judgedS) loaded.add(call.to);
    }
    return {
      burns: new Map(fared.map(({ journey, bad, requests, budget }) => [journey, bad / (budget * requests || 1)])),
      badShares,
      loaded,
    };
  }
}

export const burnOf = ({ burns }: Effects, journey: string) => burns.get(journey) ?? 0;
