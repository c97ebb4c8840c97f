import type { Deployment } from '../../contract/platform.js';
import type { Component } from '../../contract/system.js';
import type { autoscaling } from '../subsystems/controller.js';
import type { Emit } from './driver.js';
import type { ReplicaSet } from './replica-set.js';

const SYNC_S = 15;
/** It keeps the most pods that any of this many decisions called for, so that it does not flap. */
const STABLE_SYNCS = 8;
const USUAL_ROOM = 3;

export const usualCeiling = (spec: Component, policy: Deployment) => policy.max_replicas ?? spec.replicas + USUAL_ROOM;

/** Keeps enough pods for their CPU use to be a given share of their limit. */
export class Autoscaler {
  /** The fewest pods. */
  floor: number;
  /** The most. */
  ceiling: number;
  /** What the load calls for, whatever the ceiling. */
  calledFor: number;
  private usedUs = 0;
  private readonly recent: number[] = [];

  constructor(
    private readonly spec: Component,
    private readonly policy: Deployment,
    private readonly emit: Emit<typeof autoscaling>,
  ) {
    this.floor = spec.replicas;
    this.ceiling = usualCeiling(spec, policy);
    this.calledFor = spec.replicas;
  }

  tick(set: ReplicaSet, second: number): void {
    const { spec, policy, recent } = this;
    for (const { usage } of set.pods) this.usedUs += usage.cpuUs;
    if (second % SYNC_S === 0) {
      recent.push(Math.ceil(this.usedUs / (1e6 * SYNC_S * policy.target_cpu * spec.cpu_limit_cores)));
      if (recent.length > STABLE_SYNCS) recent.shift();
      this.usedUs = 0;
    }
    this.calledFor = Math.max(this.floor, ...recent);
    const { heldReplicas, maxReplicas } = set.settings;
    const ceiling = heldReplicas ?? maxReplicas ?? Math.max(this.floor, usualCeiling(spec, policy));
    this.ceiling = ceiling;
    const wanted = heldReplicas ?? Math.min(ceiling, this.calledFor);
    if (wanted !== set.wanted) this.emit(set, 'scaler.resized', { replicas: wanted });
    if (wanted < this.calledFor && second % SYNC_S === 0) this.emit(set, 'scaler.capped', { ceiling });
    set.wanted = wanted;
  }
}
