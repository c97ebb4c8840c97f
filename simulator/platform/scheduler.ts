import { deploymentOf, isStore, layoutOf, memoryRequestMb, NODE_OWN_MB } from '../../contract/layout.js';
import { componentOf, type System } from '../../contract/system.js';
import type { Node } from './node.js';
import type { Pod } from './pod.js';

/** Places pods by what they ask for, never by what they use. */
export class Scheduler {
  /** The node that each replica was last on. */
  private readonly homes = new Map<string, string[]>();

  constructor(
    private readonly system: System,
    private readonly nodes: readonly Node[],
  ) {
    for (const [component, homes] of layoutOf(system).homes) this.homes.set(component, [...homes]);
  }

  /** A pod goes where its replica was if it can, and otherwise to the emptiest node. A store must stay with its data. */
  nodeFor(pod: Pod): Node | undefined {
    const homes = this.homes.get(pod.component) ?? [];
    const home = this.nodes.find(({ name }) => name === homes[pod.slot]);
    const bound = home && !home.drained && isStore(componentOf(this.system, pod.component).kind);
    const open = (bound ? [home] : this.nodes).filter((node) => node.takesPods && this.roomMb(node, pod) >= 0);
    const node =
      open.find((each) => each === home) ?? open.sort((a, b) => this.roomMb(b, pod) - this.roomMb(a, pod))[0];
    if (node) homes[pod.slot] = node.name;
    return node;
  }

  /** The memory that a node would have left to promise; below 0 if the pod does not fit. */
  private roomMb(node: Node, pod: Pod): number {
    let [cores, memoryMb] = [node.size.cores, node.size.memory_mb - NODE_OWN_MB];
    for (const { component } of [...node.pods, pod]) {
      cores -= deploymentOf(this.system, component).cpu_request_cores;
      memoryMb -= memoryRequestMb(this.system, component);
    }
    return cores < -1e-9 ? -1 : memoryMb;
  }
}
