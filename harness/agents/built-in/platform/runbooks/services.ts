import { OWN_CODE } from '../../../../../contract/live/settable.js';
import { churnsConnections, loopsCalls } from '../effects.js';
import { feltAt, lead, on, type Runbook, setting, viaChange } from '../lead.js';

/** Services and gateways: their releases, flags and processes. */
export const services: Runbook = function* (signs) {
  for (const one of signs.ofKind(...OWN_CODE)) {
    const restart = on(one, 'restart');
    yield* feltAt(churnsConnections(one, signs), viaChange(signs, one, 'deploy', 'connection-churn', 0.9));
    yield* feltAt(loopsCalls(one, signs), viaChange(signs, one, 'deploy', 'n-plus-one', 0.7));
    const serving = one.instances.filter((pod) => pod.now('ready') > 0.9);
    if (new Set(serving.map((pod) => pod.now('revision'))).size > 1 && one.rise('errors_per_s') > 0.05)
      yield* viaChange(signs, one, 'deploy', 'mixed-versions', 0.75);

    // A sidecar's restarts are counted too, but leave the pod ready.
    if (
      one.instances.some(
        (pod) => pod.peak('restarts_total') >= pod.calm('restarts_total') + 2 && pod.now('ready') < 0.6,
      )
    ) {
      const fault = one.peak('memory_mb') > one.calm('memory_mb') + 70 ? 'memory-leak' : 'crash-loop';
      yield* viaChange(signs, one, 'flag', fault, 0.85, restart);
      yield lead(one, fault, 0.5, restart);
    }
    const databases = signs.callees(one, 'database');
    if (
      one.rise('pool_waiting') > 0.2 &&
      one.rise('pool_in_use') > 2 &&
      databases.some(
        (database) =>
          database.rise('latency_p95_ms') < 30 &&
          database.now('requests_per_s') < 0.8 * database.calm('requests_per_s'),
      )
    ) {
      yield* viaChange(signs, one, 'flag', 'connection-leak', 0.62, restart);
      yield lead(one, 'connection-leak', 0.3, restart);
    }

    if (signs.failed(one, signs.callees(one, 'database', 'provider'), 'UNAUTHENTICATED') > 0)
      yield lead(one, 'revoked-credential', 0.8, setting(one, 'credentials', 'reissued'));
    const refusals = signs.failed(one, signs.callees(one, 'service'), 'UNAUTHENTICATED');
    if (refusals > 0) yield lead(one, 'clock-skew', 0.7 + Math.min(0.09, refusals / 1000), restart);
    const sound = signs
      .callees(one)
      .filter((callee) => callee.now('ready') > 0.95 && callee.rise('errors_per_s') < 0.05);
    if (signs.failed(one, sound, 'UNAVAILABLE') > 3) yield lead(one, 'dns-failure', 0.55, restart);
    const replaced = sound.filter(({ instances }) => instances.every((pod) => pod.calm('ready') === 0));
    if (signs.failed(one, replaced, 'UNAVAILABLE') > 3) yield lead(one, 'stuck-discovery', 0.65, restart);
    const misled = signs
      .callers(one, ...OWN_CODE)
      .filter((caller) => signs.failed(caller, null, 'INVALID_ARGUMENT') > 0);
    yield* feltAt(
      misled.map(({ name }) => name),
      viaChange(signs, one, 'deploy', 'wrong-result', 0.75),
    );
  }
};
