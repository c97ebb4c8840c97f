import { z } from 'zod';
import { deploymentOf } from '../../contract/layout.js';
import { chance, Purpose } from '../draws.js';
import type { Request } from '../effects.js';
import type { Failure } from '../failures.js';
import type { Process } from '../service/process.js';
import { amount, either, event, portion, total } from '../subsystem.js';
import { retransmissions, retransmissionUs } from './network.js';
import { pickPod } from './routing.js';

const USUAL_LOG_KB = 0.3;
/** A new process needs this many times its usual CPU, until its code is compiled and its own caches are filled. */
const COLD_CPU_TIMES = 3;

/** On a platform: what a request costs, and owes, to the node and zone that its pod is in. */
export const tenancy = {
  settings: {
    logKb: total(amount, "On a platform: further kilobytes that each request writes to the node's disk."),
    shedShare: portion('On a platform: the share of inputs that are turned away at the door.'),
    recordFormat: total(
      amount,
      'On a platform: the format of the records that a pod writes and can read, such as sessions.',
    ),
  },
  events: {
    'record.unreadable': event('A pod met a record that another wrote in another format.', { operation: z.string() }),
  },
};

export class Tenancy {
  private readonly warmUpUs: number;
  private readonly warmAtUs: number;
  private readonly usesDisk: boolean;

  constructor(private readonly process: Process<typeof tenancy>) {
    const { host, system, component, spec } = process;
    this.warmUpUs = 1e6 * deploymentOf(system, component).warm_up_s;
    // The processes that a run begins with have been up for long.
    this.warmAtUs = host.nowUs() < 1e6 ? 0 : host.nowUs() + this.warmUpUs;
    this.usesDisk = spec.kind === 'database' || spec.kind === 'queue';
  }

  /** The time that a request loses on its way from another zone. */
  transitUs({ zone: from, key }: Request): number {
    const { around, tallies } = this.process;
    if (from === around.zone || from === '') return 0;
    const { lossShares } = around.cluster;
    const lost = retransmissions(key + 1, either(lossShares[from] ?? 0, lossShares[around.zone] ?? 0));
    tallies.retransmits_per_s += lost;
    return retransmissionUs(lost);
  }

  /** Counts a request that has arrived, and gives the failure if it goes no further. */
  refusal({ input, operation, trace }: Request): Failure | null {
    const { settings, tallies, around, component } = this.process;
    tallies.log_kb_per_s += USUAL_LOG_KB + settings.logKb;
    if (chance(input, Purpose.Shed, settings.shedShare)) return 'overloaded';
    // The user's earlier request left a record, written by any of the pods in service.
    const peers = around.cluster.endpoints[component];
    if (!peers?.mixed || pickPod(input, peers.ready)?.format === settings.recordFormat) return null;
    this.process.emit('record.unreadable', { operation }, trace);
    return 'internal';
  }

  cpuTimes(): number {
    const leftUs = this.warmAtUs - this.process.host.nowUs();
    return leftUs > 0 ? 1 + ((COLD_CPU_TIMES - 1) * leftUs) / this.warmUpUs : 1;
  }

  diskMs(): number {
    return this.usesDisk ? this.process.around.diskMs : 0;
  }
}
