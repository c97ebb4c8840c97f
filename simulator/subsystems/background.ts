import { z } from 'zod';
import { deploymentOf } from '../../contract/layout.js';
import type { Deployment } from '../../contract/platform.js';
import type { Component } from '../../contract/system.js';
import { mix, mixText, Purpose, uniform } from '../draws.js';
import { type Behaviour, type Request, wait } from '../effects.js';
import { codeOf, type Reply } from '../failures.js';
import { NO_PARENT } from '../recording.js';
import type { Process } from '../service/process.js';
import { amount, covers, limit, rules, scope, total } from '../subsystem.js';
import type { losses } from './losses.js';

const USUAL_RUNS_PER_S = 0.5;
const PATIENCE_US = 60_000_000;
/** Users' traces count up from 0, and -1 is no trace. */
const OWN_TRACES = -0x4000_0000;

/** On a platform: what a job or a client does of its own accord. */
export const background = {
  settings: {
    extraRuns: rules(
      z.strictObject({ operation: scope, perS: amount.max(500), cost: z.number().min(1).default(1) }),
      'Further runs of a job or client. Their statements touch `cost` times the usual rows.',
    ),
    mostRunsPerS: limit(
      amount,
      'The most runs a second that each pod of a client is allowed. Its usual ones come first.',
    ),
    fileGrowthMb: total(amount, 'Added to the size of the file that a job writes.'),
  },
  events: {},
};

export interface Server {
  serve(request: Request): Behaviour<Reply>;
}

export const usualRunsPerS = ({ operations }: Component, { runs_per_s = USUAL_RUNS_PER_S }: Deployment) =>
  runs_per_s * Object.keys(operations).length;

/** Starts one second's runs. Each is the root of a trace. */
export function startRuns(process: Process<typeof background & typeof losses>, server: Server, key: number): void {
  const { system, component, spec, settings, host } = process;
  const policy = deploymentOf(system, component);
  const usual = { operation: null, perS: policy.runs_per_s ?? USUAL_RUNS_PER_S, cost: 1 };
  let room = settings.mostRunsPerS ?? Number.POSITIVE_INFINITY;
  if (room < usualRunsPerS(spec, policy)) process.emit('work.lost', { count: usualRunsPerS(spec, policy) - room });
  for (const [place, { operation: only, perS: wanted, cost }] of [usual, ...settings.extraRuns].entries()) {
    for (const operation of Object.keys(spec.operations)) {
      if (!covers(only, operation)) continue;
      const own = mixText(mix(key, place), operation);
      const perS = Math.min(wanted, room);
      room -= perS;
      for (let left = Math.floor(perS + uniform(own, Purpose.Branch)); left > 0; left--)
        host.spawn(run(process, server, operation, mix(own, left), cost));
    }
  }
}

function* run(
  process: Process<typeof background>,
  server: Server,
  operation: string,
  key: number,
  cost: number,
): Behaviour {
  const { host, component, instance } = process;
  yield wait(Math.floor(1e6 * uniform(key, Purpose.Network)));
  const startUs = host.nowUs();
  const trace = OWN_TRACES - (key >>> 2);
  const reply = yield* server.serve({
    operation,
    from: component,
    trace,
    key,
    input: key,
    deadlineUs: startUs + PATIENCE_US,
    signedAtUs: startUs,
    flaw: 'none',
    field: '',
    streamMs: 0,
    zone: '',
    cost,
    keepS: 0,
  });
  host
    .spans({ component, instance, name: 'main', kind: 'internal', peer: null })
    .write(trace, key, NO_PARENT, startUs, host.nowUs() - startUs, codeOf(reply), 1);
}
