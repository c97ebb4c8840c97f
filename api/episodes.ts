import { availableParallelism } from 'node:os';
import { z } from 'zod';
import { InputError } from '../contract/errors.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { EPISODES } from '../contract/options/training.js';
import type { Supervision } from '../contract/progress.js';
import type { Environment } from '../harness/episodes/environment.js';
import type { Episode, Episodes } from '../harness/episodes/episode.js';
import { checkRequest } from '../harness/episodes/requests.js';
import { rewardRule } from '../harness/episodes/reward.js';

export type { Episode, Episodes };

export interface EpisodesOptions extends OptionsOf<typeof EPISODES>, Supervision {}

const names = z.array(z.string()).optional();

const limitsSchema = z.object({
  maxToolCalls: z.number().int().min(1).optional(),
  maxEpisodes: z.number().int().min(1).optional(),
  idleTimeoutS: z.number().positive().max(86_400).default(600),
  workers: z.number().int().min(1).max(1024).default(availableParallelism),
  ahead: z.number().int().min(0).max(1024).optional(),
  seed: z.string().trim().min(1, 'it is empty. Give one, or leave it out').optional(),
  holdOutFaults: names,
  holdOutSystems: names,
  holdOutStacks: names,
  holdOutReleases: names,
});

/** It is closed when the signal aborts. */
export async function openEnvironment(options: EpisodesOptions): Promise<Environment> {
  const { testbed, spec, live, signal } = options;
  const limits = checkRequest('episodes', limitsSchema, options);
  const { maxToolCalls, maxEpisodes = live ? 16 : 128, idleTimeoutS, workers } = limits;
  const rule = rewardRule(options);
  if (live && rule.partialCredit)
    throw new InputError('--partial-credit is for diagnosis. A live reward is the harm avoided.');
  if ((testbed === undefined) === (spec === undefined))
    throw new InputError('Episodes come from a testbed or from --spec. Give one of the two.');
  const [{ specSource, testbedSource }, { Environment }] = await Promise.all([
    import('./episode-sources.js'),
    import('../harness/episodes/environment.js'),
  ]);
  const source = await (testbed === undefined
    ? specSource(`${spec}`, options, workers)
    : testbedSource(testbed, options));
  const { prose: _prose, live: _live, act_once: _once, ...own } = source.protocol;
  const protocol = {
    ...own,
    max_tool_calls: maxToolCalls ?? own.max_tool_calls,
    ...(live && { live, act_once: false }),
  };
  const environment = new Environment({ ...source, protocol }, { rule, maxEpisodes, idleTimeoutS, workers });
  signal?.addEventListener('abort', () => environment.close(), { once: true });
  if (signal?.aborted) await environment.close();
  signal?.throwIfAborted();
  return environment;
}

/** Incidents to train on, from a testbed's open cases or without end from a spec. Close them when you are done. */
export async function episodes(options: EpisodesOptions): Promise<Episodes> {
  const environment = await openEnvironment(options);
  return {
    async reset(request = {}) {
      const opening = await environment.reset(request);
      return {
        ...structuredClone(opening),
        call: (name, input) => environment.call(opening.id, { name, arguments: input }),
        finish: (answer) => environment.finish(opening.id, { answer }),
      };
    },
    close: () => environment.close(),
  };
}
