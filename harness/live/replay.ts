import { availableParallelism } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import PQueue from 'p-queue';
import { IncompleteError, InputError } from '../../contract/errors.js';
import type { Supervision } from '../../contract/progress.js';
import type { MarkedRun } from '../scoring/marks.js';
import { HostedIncident } from './hosted-incident.js';

/** Takes each attempt's stored steps again, and fails unless every outcome is the stored one. No agent is run. */
export async function replayRun({ run, testbed }: MarkedRun, { signal, onProgress }: Supervision): Promise<void> {
  if (!run.record.protocol.live) throw new InputError(`--replay: ${run.dir} is not a live run.`);
  const protocol = { ...run.record.protocol, act_once: true };
  const stored = run.results.flatMap(({ case_id, repeat, live }) => (live ? { case_id, repeat, live } : []));
  const queue = new PQueue({ concurrency: availableParallelism() });
  let done = 0;
  const replays = stored.map(({ case_id, repeat, live }) => async () => {
    const incident = new HostedIncident({ publicDir: testbed.publicDir, caseId: case_id, protocol }, signal);
    try {
      await incident.begin();
      await incident.ask('replay', live.steps);
      const again = await incident.ask('finish');
      onProgress?.({ done: ++done, total: stored.length, what: 'Replaying' });
      return isDeepStrictEqual(again, live) ? [] : [`${case_id}.${repeat}`];
    } finally {
      await incident.close();
    }
  });
  const differing = (await queue.addAll(replays).finally(() => queue.clear())).flat();
  if (differing.length > 0)
    throw new IncompleteError(
      `${run.dir}: these attempts' actions do not give their stored outcomes: ${differing.join(', ')}.`,
    );
}
