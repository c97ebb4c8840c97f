import type { Answer } from '../../../contract/answer.js';
import { splitCause, type Task } from '../../../contract/task.js';
import { answerFromRanking } from './built-in.js';
import type { ScoredSeries } from './metric-ranking.js';

/**
 * The faults that a moving signal suggests, likeliest first. Signals and faults are both matched by part of
 * their name, since collected cases bring names of their own. The first row that fits the signal is used.
 */
const SUSPECTS: [signal: RegExp, faults: string[]][] = [
  [/throttl/i, ['cpu-throttling', 'cpu']],
  [/cpu/i, ['runaway-task', 'cpu']],
  [/gc_/i, ['gc-pauses']],
  [/mem/i, ['memory-leak', 'mem']],
  [/restart/i, ['crash-loop', 'memory-leak']],
  [/^up$/, ['hang', 'crash-loop']],
  [/disk/i, ['disk']],
  [/cache_hit/i, ['cache-eviction']],
  [/pool/i, ['pool-too-small', 'connection-leak']],
  [/retries/i, ['retry-storm', 'timeout-too-low']],
  [/outbound_err/i, ['wrong-address', 'timeout-too-low', 'network-partition']],
  [/outbound/i, ['n-plus-one', 'retry-storm']],
  [/queue/i, ['stalled-consumer', 'lock-contention', 'hot-key', 'cpu-throttling']],
  [/err|fail|success|availab/i, ['exception', 'provider-rate-limit', 'disk-full', 'poison-message', 'loss']],
  [/laten|duration|workers/i, ['slow-query', 'hot-key', 'delay', 'slow-replica']],
];

/** One allowed cause for each ranked component, its fault named from the signal that moved most there. */
export function nameCauses(task: Task, components: readonly string[], signals: readonly ScoredSeries[]): Answer {
  const allowed = task.allowed_causes.map((id) => ({ id, ...splitCause(id, task.faults) }));
  const ranked = [...new Set(components)].flatMap((component) => {
    const causes = allowed.filter((cause) => cause.component === component);
    const suspects = signals
      .filter((signal) => signal.component === component)
      .flatMap(({ metric }) => SUSPECTS.find(([signal]) => signal.test(metric))?.[1] ?? []);
    const named = suspects.flatMap((suspect) => causes.filter(({ fault }) => fault?.includes(suspect)));
    return (named[0] ?? causes[0])?.id ?? [];
  });
  return answerFromRanking(ranked.length > 0 ? ranked : allowed.map(({ id }) => id).slice(0, 1));
}
