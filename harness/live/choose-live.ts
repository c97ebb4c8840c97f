import type { Protocol } from '../../contract/benchmark.js';
import { InputError } from '../../contract/errors.js';
import type { OptionsOf } from '../../contract/options/declaration.js';
import type { RUN } from '../../contract/options/running.js';
import { HiddenTestbed, type PublicTestbed } from '../../contract/testbed.js';

type Settings = OptionsOf<typeof RUN>;

/** An agent that cannot call the tools can only give its actions with its answer. */
export const actsOnce = ({ actOnce, serve, answers, diagnose, scaffold }: Partial<Settings>) =>
  Boolean(actOnce || serve || answers !== undefined || diagnose || scaffold === 'digest');

/** The protocol's keys for a live run. Refuses one that cannot be made. */
export function liveKeys(
  settings: Partial<Settings>,
  testbed: PublicTestbed,
  caseIds: string[],
): Pick<Protocol, 'live' | 'act_once'> {
  const { live = settings.protocol?.live, actOnce = settings.protocol?.act_once } = settings;
  if (actOnce && !live) throw new InputError('--act-once applies only with --live.');
  if (!live) return {};
  if (!new HiddenTestbed(testbed).present)
    throw new InputError(
      '--live runs each scenario on, and those are in the hidden half, which this copy lacks. Send its owner your agent, or answers with actions.',
    );
  if (settings.redis) throw new InputError('--live cannot use --redis, since workers never hold the hidden half.');
  const unfit = new HiddenTestbed(testbed)
    .labels()
    .find(({ case_id, runtime, hops }) => caseIds.includes(case_id) && (runtime !== 'virtual' || hops === undefined));
  if (unfit)
    throw new InputError(
      `--live needs cases that the virtual runtime made on a platform, as "faultbed generate --spec expert-demo" does. Case ${unfit.case_id} is not one.`,
    );
  return { live, act_once: actsOnce({ ...settings, actOnce }) };
}
