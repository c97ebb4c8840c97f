// The settings and events of the controller's parts, whose behaviour is in simulator/platform. They stand apart from
// it, since that code reads the settings of whole pods.
import { z } from 'zod';
import { amount, event, flag, limit, portion, rules, share, total } from '../subsystem.js';

export const nodes = {
  settings: {
    lost: flag(false, 'On a node: if true, it and its pods answer nothing.'),
    diskServiceMs: total(amount, "On a node: added to the time of each of its disk's reads and writes."),
    zoneLossShare: portion('On a zone: the share of packets lost on the way into or out of it.'),
  },
  events: {
    'node.unready': event('A node has been silent for too long.'),
    'node.pressed': event('A node is short of memory.'),
    'pod.evicted': event('A pod was ended to free memory on its node.', { node: z.string() }),
    'table.full': event("A node's connection table dropped a packet."),
  },
};

export const pods = {
  settings: {
    probeTimeoutMs: limit(z.number().positive(), "On a platform: replaces the probe's timeout."),
    drainS: limit(amount, 'On a platform: replaces the time for which a pod serves on once told to stop.'),
  },
  events: {
    'probe.failed': event('A pod did not answer its probe in time.', { timeout_ms: z.number() }),
    'pod.killed': event('A process was killed for failing its probes.'),
    'pod.exited': event('A process ended, and will be started again.', {
      oom: z.boolean(),
      backoff_s: z.number(),
    }),
    'pod.stopping': event('A pod was told to stop.', { grace_s: z.number() }),
  },
};

export const scheduling = {
  settings: {},
  events: {
    'pod.scheduled': event('A pod was given a node.', { node: z.string() }),
    'pod.pending': event('No node can take a pod.'),
  },
};

export const rollouts = {
  settings: {
    rolloutStopsAt: limit(share, 'On a platform: a rollout is paused once this share of the pods is new.'),
  },
  events: {
    'rollout.began': event('Pods began to be replaced.', { revision: z.number() }),
    'rollout.ended': event('Every pod is of the latest revision, and ready.', { revision: z.number() }),
  },
};

export const autoscaling = {
  settings: {
    maxReplicas: limit(z.number().int().min(1), "On a platform: replaces the autoscaler's ceiling."),
    heldReplicas: limit(z.number().int().min(1), 'On a platform: so many pods are kept, whatever the load.'),
  },
  events: {
    'scaler.resized': event('The autoscaler changed the number of pods.', { replicas: z.number() }),
    'scaler.capped': event('The autoscaler wants more pods than its ceiling allows.', { ceiling: z.number() }),
  },
};

export const schedules = {
  settings: {
    jobRunsOn: flag(false, 'On a job: if true, it runs whatever its schedule says.'),
    jobSuspended: flag(false, 'On a job: if true, no new run begins.'),
    jobEnded: flag(false, 'On a job: if true, the run under way is ended too.'),
    previousFileServed: flag(false, 'On a job: if true, its readers load the last sound file that it wrote.'),
  },
  events: {},
};

export const services = {
  settings: {
    alsoSelects: rules(
      z.strictObject({ component: z.string() }),
      "On a platform: another component's pods are listed among this one's.",
    ),
    onlyZone: rules(
      z.strictObject({ zone: z.string() }),
      "On a platform: only this zone's pods are listed, if it has any.",
    ),
  },
  events: {},
};

export const replication = {
  settings: {
    replayPerS: limit(z.number().positive(), 'On a database: replaces the writes a second that a replica can apply.'),
  },
  events: { 'database.promoted': event('A replica became the primary.') },
};
