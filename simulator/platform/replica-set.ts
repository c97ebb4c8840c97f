import type { Deployment } from '../../contract/platform.js';
import type { Component } from '../../contract/system.js';
import type { Settings } from '../settings.js';
import type { rollouts } from '../subsystems/controller.js';
import type { Emit } from './driver.js';
import type { Pod } from './pod.js';

/** One component's pods. It keeps as many as are wanted, and replaces old ones within the bounds of its policy. */
export class ReplicaSet {
  readonly name: string;
  pods: Pod[] = [];
  wanted: number;
  revision = 1;
  private rolling = false;

  constructor(
    readonly component: string,
    readonly spec: Component,
    readonly policy: Deployment,
    /** What is set on the component as a whole. */
    public settings: Settings,
    private readonly newPod: (set: ReplicaSet, slot: number) => Pod,
    private readonly emit: Emit<typeof rollouts>,
  ) {
    this.name = component;
    this.wanted = spec.replicas;
  }

  get readyCount(): number {
    return this.pods.reduce((count, { ready }) => count + Number(ready), 0);
  }

  roll(): void {
    this.rolling = true;
    this.emit(this, 'rollout.began', { revision: ++this.revision });
  }

  reconcile(nowUs: number): void {
    const live = () => this.pods.filter(({ goneAtUs }) => goneAtUs === null);
    for (const pod of this.pods) if (pod.slot >= this.wanted && pod.goneAtUs === null) pod.retire(nowUs);
    if (this.rolling) this.replace(live(), nowUs);
    const gone = this.pods.filter(({ goneAtUs }) => goneAtUs !== null && goneAtUs <= nowUs);
    for (const pod of gone) pod.remove();
    if (gone.length > 0) this.pods = this.pods.filter((pod) => !gone.includes(pod));
    for (let slot = 0; slot < this.wanted; slot++)
      if (!this.pods.some((pod) => pod.slot === slot && pod.goneAtUs === null)) this.pods.push(this.newPod(this, slot));
  }

  private replace(live: Pod[], nowUs: number): void {
    const { wanted, policy } = this;
    const isNew = ({ revision }: Pod) => revision === this.revision;
    const successorOf = ({ slot }: Pod) => live.find((pod) => pod.slot === slot && isNew(pod));
    const old = live.filter((pod) => !isNew(pod));
    if (old.length === 0 && this.readyCount >= wanted) {
      this.rolling = false;
      this.emit(this, 'rollout.ended', { revision: this.revision });
    }
    let [count, spare] = [live.length, this.readyCount - (wanted - policy.max_unavailable)];
    let left = Math.max(1, Math.floor((this.settings.rolloutStopsAt ?? 1) * wanted)) - live.filter(isNew).length;
    const readyFirst = (a: Pod, b: Pod) =>
      Number(successorOf(b)?.ready ?? false) - Number(successorOf(a)?.ready ?? false);
    for (const pod of old.sort(readyFirst)) {
      const succeeded = successorOf(pod) !== undefined;
      if (!succeeded && left <= 0) continue;
      if (!pod.ready || spare > 0) {
        spare -= Number(pod.ready);
        pod.retire(nowUs);
        count -= Number(succeeded);
        left -= Number(!succeeded);
      } else if (!succeeded && count < wanted + policy.max_surge) {
        const successor = this.newPod(this, pod.slot);
        this.pods.push(successor);
        live.push(successor);
        count++;
        left--;
      }
    }
  }
}
