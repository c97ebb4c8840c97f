import PQueue from 'p-queue';
import type { Pair } from '../../contract/fidelity.js';
import type { Supervision } from '../../contract/progress.js';
import { agreementOf, isVerified } from './agreement.js';
import { runPair, type Study } from './run-pair.js';
import type { StudyFolder } from './study-folder.js';

const MAX_CONTAINER_RUNS = 4;

/** A fault is drawn again until it has a verified container case, a bounded number of times. */
export function isSettled(pairs: readonly Pair[]): boolean {
  return pairs.length >= MAX_CONTAINER_RUNS || pairs.some(({ docker }) => isVerified(docker));
}

/** Runs what the folder lacks. A redraw goes to the back of the queue, so every fault has its first run early. */
export async function runStudy(
  study: Study,
  faults: string[],
  folder: StudyFolder,
  { workers, onProgress, onNotice, ...supervision }: Supervision & { workers: number },
): Promise<void> {
  const queue = new PQueue({ concurrency: workers });
  const failure = new AbortController();
  const signal = supervision.signal ? AbortSignal.any([supervision.signal, failure.signal]) : failure.signal;
  const pending = faults.filter((fault) => !isSettled(folder.pairsOf(fault)));
  let done = faults.length - pending.length;
  const report = () => onProgress?.({ done, total: faults.length, what: 'Faults compared' });

  async function settle(fault: string): Promise<void> {
    for (let pairs = folder.pairsOf(fault); !isSettled(pairs); pairs = folder.pairsOf(fault)) {
      const firstDraw = (pairs.at(-1)?.draw ?? -1) + 1;
      const pair = await queue.add(() => {
        signal.throwIfAborted();
        return runPair(study, fault, firstDraw, signal);
      });
      if (!pair) break;
      folder.add(fault, pair);
      const failed = agreementOf(pair).differing_checks.map(({ check }) => check);
      if (failed.length > 0) onNotice?.(`In containers, ${pair.component}/${fault} failed: ${failed.join(', ')}.`);
    }
    done++;
    report();
  }

  report();
  // Each run is waited for, even after a failure, so that it removes its containers.
  await Promise.all(pending.map((fault) => settle(fault).catch((error) => failure.abort(error))));
  signal.throwIfAborted();
}
