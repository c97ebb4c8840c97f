import { related } from '../../../../../contract/relations.js';
import { besides } from '../effects.js';
import { feltAt, lead, on, type Runbook, setting } from '../lead.js';
import type { Sign } from '../signs.js';

/** Nodes, zones, jobs and clients: what lies off the path of users' requests. */
export const places: Runbook = function* (signs) {
  const { topology } = signs.evidence;
  const { nodes = [] } = topology;
  const within = (place: Sign) => nodes.filter(({ name, zone }) => name === place.name || zone === place.name);
  const heldBy = (place: Sign) => related(topology, place.name, 'neighbour');
  const emptying = (place: Sign) => [
    ...within(place).map(({ name }) => ({ do: 'drain' as const, target: name })),
    ...signs
      .ofKind('cache')
      .filter(({ name }) => within(place).some(({ components }) => components.includes(name)))
      .map((cache) => on(cache, 'warm-cache', 40)),
  ];
  for (const node of signs.ofKind('node')) {
    const stores = related(topology, node.name, 'neighbour', ['database', 'queue']);
    if (node.now('up') < 0.5) yield* feltAt(heldBy(node), lead(node, 'lost-node', 1, ...emptying(node)));
    if (node.rise('disk_latency_ms') > 15) yield* feltAt(stores, lead(node, 'slow-disk', 1, ...emptying(node)));
  }
  for (const zone of signs.ofKind('zone'))
    if (zone.rise('packet_loss_ratio') > 0.03 && zone.instances.every((link) => link.rise('packet_loss_ratio') > 0.03))
      yield* feltAt(heldBy(zone), lead(zone, 'zone-loss', 1, on(zone, 'move-traffic'), ...emptying(zone)));

  for (const job of signs.ofKind('job')) {
    const stopped = (fault: string, strength: number) =>
      lead(job, fault, strength, on(job, 'end-job'), on(job, 'suspend-job'));
    const sends = job.now('outbound_per_s') > 2;
    const isFull = (node: Sign) => node.peak('memory_used_ratio') > 0.9;
    const isBusy = (node: Sign) => node.rise('cpu_waiting_ratio') > 0.3;
    if (job.peak('memory_mb') > 500) yield* feltAt(besides(job, signs, isFull), stopped('memory-hog', 0.98));
    if (job.now('cpu_cores') > 0.6 && signs.ofKind('node').some(isBusy))
      yield* feltAt(besides(job, signs, isBusy), stopped('noisy-neighbour', 0.9));
    for (const database of sends ? signs.callees(job, 'database') : []) {
      if (database.rise('rows_scanned_per_s') > 20_000) yield* feltAt([database.name], stopped('heavy-report', 0.98));
      if (database.rise('lag_s') > 2) yield* feltAt([database.name], stopped('replica-lag', 0.98));
    }
    for (const queue of signs.callees(job, 'queue'))
      if (job.peak('outbound_per_s') > 10)
        yield* feltAt([queue.name], lead(job, 'released-backlog', 0.98, on(queue, 'skip-backlog', 40)));
    if (job.peak('file_mb') > 20) {
      const readers = related(topology, job.name, 'fed');
      const restarts = readers.map((target) => ({ do: 'restart' as const, target }));
      const republishing = setting(job, 'job.published_file', 'previous');
      yield* feltAt(readers, lead(job, 'oversized-file', 1, republishing, ...restarts));
    }
  }
  for (const client of signs.ofKind('client')) {
    if (client.rise('outbound_per_s') <= 1.5) continue;
    const limiting = on(client, 'limit-client', Math.round(10 * client.calm('outbound_per_s') + 1) / 10);
    const providers = related(topology, client.name, 'downstream', ['provider']);
    yield* feltAt(providers, lead(client, 'drained-quota', 0.98, limiting));
  }
};
