import { layoutOf, NODE_OWN_MB } from '../../../contract/layout.js';
import type { NodeState } from '../../../simulator/platform/states.js';
import type { World } from '../world/world.js';
import { condition, metaOf } from './meta.js';

const REGION = 'region-1';
const MOST_PODS = '110';

export function nodeObject(world: World, { component: name, ready, pressed, drained }: NodeState) {
  const { system } = world.scenario;
  const { nodes, nodeMemoryMb } = layoutOf(system);
  const { cores = 0, disk_mb = 0 } = system.platform?.node ?? {};
  const capacity = (memoryMb: number) => ({
    cpu: `${cores}`,
    memory: `${Math.round(1024 * memoryMb)}Ki`,
    'ephemeral-storage': `${Math.round(1024 * disk_mb)}Ki`,
    pods: MOST_PODS,
  });
  const known = [
    condition('MemoryPressure', pressed, pressed ? 'KubeletHasInsufficientMemory' : 'KubeletHasSufficientMemory'),
    condition('DiskPressure', false, 'KubeletHasNoDiskPressure'),
    condition('Ready', true, 'KubeletReady', 'kubelet is posting ready status'),
  ];
  const unknown = { status: 'Unknown', reason: 'NodeStatusUnknown', message: 'Kubelet stopped posting node status.' };
  const taints = Object.entries({ unreachable: !ready, 'memory-pressure': pressed, unschedulable: drained });
  return {
    apiVersion: 'v1',
    kind: 'Node' as const,
    metadata: metaOf(world, 'Node', name, {
      'kubernetes.io/hostname': name,
      'kubernetes.io/os': 'linux',
      'topology.kubernetes.io/region': REGION,
      'topology.kubernetes.io/zone': nodes.find((node) => node.name === name)?.zone ?? '',
    }),
    spec: {
      unschedulable: drained || undefined,
      taints: taints.flatMap(([taint, holds]) =>
        holds ? { key: `node.kubernetes.io/${taint}`, effect: 'NoSchedule' } : [],
      ),
    },
    status: {
      capacity: capacity(nodeMemoryMb),
      allocatable: capacity(nodeMemoryMb - NODE_OWN_MB),
      conditions: ready ? known : known.map(({ type }) => ({ type, ...unknown })),
      addresses: [
        { type: 'InternalIP', address: world.ip(name) },
        { type: 'Hostname', address: name },
      ],
      nodeInfo: { kubeletVersion: 'v1.31.2', containerRuntimeVersion: 'containerd://1.7.22', operatingSystem: 'linux' },
    },
  };
}
