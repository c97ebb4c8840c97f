import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../contract/errors.js';
import type { RunRecord } from '../../contract/run.js';

/** Everything that must be alike for two sittings to make one run, by the name that an error gives it. */
function settingsOf(run: RunRecord): Record<string, unknown> {
  const { settings, sha256, ...agent } = run.agent;
  // A setting that the model would not take is recorded as it was sent, and compared as it was asked for.
  const { asked_for, ...sent } = settings;
  const prefixed = (prefix: string, values: object) =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [`${prefix}.${name}`, value]));
  return {
    ...prefixed('agent', { ...agent, ...sent, ...Object(asked_for) }),
    // Only the files that the run began with count: one added beside them since is no change to the agent.
    ...(run.agent_files ? {} : { 'agent.sha256': sha256 }),
    'testbed.fingerprint': run.testbed.fingerprint,
    partition: run.partition,
    cases: run.case_ids,
    ...prefixed('protocol', run.protocol),
    ...prefixed('mapper', run.mapper ?? {}),
    isolation: run.isolation,
    order_seed: run.order_seed,
    experiment: run.experiment,
    // Each attempt records its whole version. The first release called itself 0.1.0, and is of the same line as 1.x.
    "Faultbed's major version": Math.max(1, Number.parseInt(run.versions.faultbed ?? '', 10)),
  };
}

const PRICES = 'agent.usd_per_million_tokens';

/** A run can hold the input price in place of a price for the cache that was not given, and has since become known. */
function samePricesButFilledIn(was: unknown, now: unknown): boolean {
  const { input, output } = Object(now);
  return isDeepStrictEqual(was, { input, output, cached: input });
}

export function refuseOtherSettings(dir: string, begun: RunRecord, wanted: RunRecord): void {
  const refuse = (why: string) => new InputError(`${dir} cannot be resumed: ${why}, or choose another --out.`);
  const [was, now] = [settingsOf(begun), settingsOf(wanted)];
  if (samePricesButFilledIn(was[PRICES], now[PRICES])) was[PRICES] = now[PRICES];
  const differs = Object.keys({ ...was, ...now }).find((name) => !isDeepStrictEqual(was[name], now[name]));
  if (differs?.startsWith('mapper.') && now['mapper.model'])
    throw refuse(`its mapper is another (${differs}). Change that with "faultbed judge map RUN --model MODEL"`);
  if (differs) {
    const show = (value: unknown) => JSON.stringify(value ?? null).slice(0, 120);
    throw refuse(`${differs} was ${show(was[differs])} and is now ${show(now[differs])}. Use the same settings`);
  }
  const changed = Object.entries(begun.agent_files ?? {}).filter(
    ([file, digest]) => wanted.agent_files?.[file] !== digest,
  );
  if (changed.length > 0) {
    const names = changed.slice(0, 5).map(([file]) => file);
    throw refuse(`the agent's files have changed (${names.join(', ')}). Restore them`);
  }
}
