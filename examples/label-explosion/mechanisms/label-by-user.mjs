const SERIES_A_MS = 200;
const RAMP_S = 60;

/**
 * Labels every measurement with the user's id. Within a minute, the series delay each call by `times_slack` of its room.
 * @type {import('faultbed').Mechanism<'times_slack'>}
 */
export default {
  params: { times_slack: { min: 0, max: 100 } },
  *apply(target, { times_slack }) {
    const { latencyMs, callsPerS } = target.headroom;
    const requestsAPod = (RAMP_S * callsPerS) / target.spec.replicas;
    const seriesPerRequest = (times_slack * latencyMs * SERIES_A_MS) / requestsAPod;
    return target.combine(
      yield* target.set({ 'registry.seriesPerRequest': seriesPerRequest }),
      yield* target.set({ extraWork: { cpuMs: 0.2 } }),
    );
  },
};
