import type { Answer } from '../../../contract/answer.js';
import { splitCause, type Task } from '../../../contract/task.js';
import { answerFromRanking } from './built-in.js';
import type { ScoredSeries } from './metric-ranking.js';

/**
 * The faults that a moving signal suggests, likeliest first. Signals and faults are both matched by part of
 * their name, since collected cases bring names of their own. The first row that fits the signal is used.
 */
const SUSPECTS: [signal: RegExp, faults: string[]][] = [
  [/^link time$/, ['delay', 'loss', 'network']],
  [/throttl/i, ['cpu-throttling', 'slow-query', 'hot-key', 'cpu']],
  [/cpu/i, ['runaway-task', 'slow-query', 'hot-key', 'cpu']],
  [/gc_/i, ['gc-pauses']],
  [/mem/i, ['memory-leak', 'mem']],
  [/restart/i, ['crash-loop', 'memory-leak']],
  [/^up$/, ['lost-replicas', 'hang', 'crash-loop']],
  [/disk/i, ['disk']],
  [/cache_hit/i, ['cache-eviction']],
  [/pool_in_use/i, ['connection-leak']],
  [/pool/i, ['pool-too-small', 'connection-leak']],
  [/retries/i, ['retry-storm', 'timeout-too-low']],
  [/outbound_err/i, ['dns-failure', 'wrong-address', 'timeout-too-low', 'poison-message']],
  [/outbound/i, ['n-plus-one', 'retry-storm']],
  [/queue/i, ['poison-message', 'stalled-consumer', 'lock-contention', 'hot-key', 'cpu-throttling']],
  [/err|fail|success|availab/i, ['exception', 'provider-rate-limit', 'disk-full', 'poison-message', 'loss']],
  [/laten|duration|workers/i, ['lock-contention', 'hot-key', 'stalled-consumer', 'slow-replica', 'delay']],
];

/** Nearly every fault moves these, so they name one only if nothing more telling has clearly moved. */
const COMMON_SYMPTOM = /laten|duration|workers|^errors|requests/i;
/** Where one of these has moved far, throttling and restarts are its effects. */
const RESOURCE_USE = /gc_|memory_mb|cpu_cores/;
const CLEARLY_MOVED = 3;

function tellingFirst(signals: readonly ScoredSeries[]): ScoredSeries[] {
  const telling = signals.filter(({ metric, score }) => score > CLEARLY_MOVED && !COMMON_SYMPTOM.test(metric));
  const resources = telling.filter(({ metric, score }) => score > 2 * CLEARLY_MOVED && RESOURCE_USE.test(metric));
  return [...resources, ...telling, ...signals];
}

/** One allowed cause for each ranked component, its fault named from the signal that moved most there. */
export function nameCauses(task: Task, components: readonly string[], signals: readonly ScoredSeries[]): Answer {
  const allowed = task.allowed_causes.map((id) => ({ id, ...splitCause(id, task.faults) }));
  const ranked = [...new Set(components)].flatMap((component) => {
    const causes = allowed.filter((cause) => cause.component === component);
    const suspects = tellingFirst(signals.filter((signal) => signal.component === component)).flatMap(
      ({ metric }) => SUSPECTS.find(([signal]) => signal.test(metric))?.[1] ?? [],
    );
    const named = suspects.flatMap((suspect) => causes.filter(({ fault }) => fault?.includes(suspect)));
    return (named[0] ?? causes[0])?.id ?? [];
  });
  return answerFromRanking(ranked.length > 0 ? ranked : allowed.map(({ id }) => id).slice(0, 1));
}
