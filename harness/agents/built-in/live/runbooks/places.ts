import { lead, on, type Runbook, setting } from '../lead.js';
import type { Sign } from '../signs.js';

/** Nodes, zones, jobs and clients: what lies off the path of users' requests. */
export const places: Runbook = function* (signs) {
  const { nodes = [], jobs = [] } = signs.evidence.topology;
  const within = (place: Sign) => nodes.filter(({ name, zone }) => name === place.name || zone === place.name);
  const emptying = (place: Sign) => [
    ...within(place).map(({ name }) => ({ do: 'drain' as const, target: name })),
    ...signs
      .ofKind('cache')
      .filter(({ name }) => within(place).some(({ components }) => components.includes(name)))
      .map((cache) => on(cache, 'warm-cache', 40)),
  ];
  for (const node of signs.ofKind('node')) {
    if (node.now('up') < 0.5) yield lead(node, 'lost-node', 1, ...emptying(node));
    if (node.rise('disk_latency_ms') > 15) yield lead(node, 'slow-disk', 1, ...emptying(node));
  }
  for (const zone of signs.ofKind('zone'))
    if (zone.instances.every((link) => link.rise('packet_loss_ratio') > 0.03))
      yield lead(
        zone,
        'zone-loss',
        zone.rise('packet_loss_ratio') > 0.03 ? 1 : 0,
        on(zone, 'move-traffic'),
        ...emptying(zone),
      );

  for (const job of signs.ofKind('job')) {
    const stopping = [on(job, 'end-job'), on(job, 'suspend-job')];
    const sends = job.now('outbound_per_s') > 2;
    if (job.peak('memory_mb') > 500) yield lead(job, 'memory-hog', 0.98, ...stopping);
    if (job.now('cpu_cores') > 0.6 && signs.ofKind('node').some((node) => node.rise('cpu_waiting_ratio') > 0.3))
      yield lead(job, 'noisy-neighbour', 0.9, ...stopping);
    for (const database of signs.callees(job, 'database')) {
      if (sends && database.rise('rows_scanned_per_s') > 20_000) yield lead(job, 'heavy-report', 0.98, ...stopping);
      if (sends && database.rise('lag_s') > 2) yield lead(job, 'replica-lag', 0.98, ...stopping);
    }
    for (const queue of signs.callees(job, 'queue'))
      if (job.peak('outbound_per_s') > 10) yield lead(job, 'released-backlog', 0.98, on(queue, 'skip-backlog', 40));
    if (job.peak('file_mb') > 20) {
      const readers = jobs.find(({ name }) => name === job.name)?.feeds ?? [];
      const restarts = readers.map((target) => ({ do: 'restart' as const, target }));
      yield lead(job, 'oversized-file', 1, setting(job, 'job.published_file', 'previous'), ...restarts);
    }
  }
  for (const client of signs.ofKind('client'))
    if (client.rise('outbound_per_s') > 1.5)
      yield lead(
        client,
        'drained-quota',
        0.98,
        on(client, 'limit-client', Math.round(10 * client.calm('outbound_per_s') + 1) / 10),
      );
};
