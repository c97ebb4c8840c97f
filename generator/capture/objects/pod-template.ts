import { isStore, layoutOf, memoryRequestMb, runsOwnCode } from '../../../contract/layout.js';
import { fill, partsOf } from '../speech/templates.js';
import { momentOf, valueNamed } from '../world/variables.js';
import type { ComponentView } from './view.js';

export const SIDECAR = { name: 'metrics-exporter', image: 'otel/opentelemetry-collector-contrib:0.111.0' };

const millicores = (cores: number) => (Number.isInteger(cores) ? `${cores}` : `${Math.round(1000 * cores)}m`);

export function imageOf({ world, component }: ComponentView, made: ReadonlySet<string>): string {
  const moment = { ...momentOf(world, component, ''), params: { version: world.version(component, made) } };
  return fill(partsOf(world.cast.of(component).stack.image ?? ''), valueNamed, moment);
}

/** Kubernetes' own timeouts are whole seconds, so a shorter one is the probing program's. */
function probeOf(view: ComponentView, made: ReadonlySet<string>, failureThreshold: number) {
  const timeoutMs = Number(view.setting('probe.timeout_ms', made));
  const { port } = view.world.cast.of(view.component);
  const exec = { command: ['/bin/healthcheck', `-addr=:${port}`, `-timeout=${timeoutMs}ms`] };
  return {
    ...(isStore(view.spec.kind) ? { tcpSocket: { port } } : { exec }),
    periodSeconds: view.policy.probe.period_s,
    timeoutSeconds: Math.ceil(timeoutMs / 1000),
    failureThreshold,
  };
}

/** The spec of a component's pods that are made with these changes. */
export function podSpecOf(view: ComponentView, made: ReadonlySet<string>) {
  const { world, component, spec, policy } = view;
  const { port, protocol } = world.cast.of(component);
  const serves = spec.kind !== 'job';
  const ownCode = runsOwnCode(spec.kind);
  const graceS = Number(view.setting('termination.grace_s', made));
  const drainS = view.setting('termination.pre_stop', made);
  const limits = { cpu: millicores(spec.cpu_limit_cores), memory: `${Math.ceil(spec.memory_limit_mb)}Mi` };
  const isUnlimited = !serves && spec.memory_limit_mb > layoutOf(world.scenario.system).nodeMemoryMb;
  const main = {
    name: component,
    image: imageOf(view, made),
    ...(serves && {
      ports: [{ name: protocol, containerPort: port, protocol: 'TCP' }],
      readinessProbe: probeOf(view, made, Math.max(1, policy.probe.failures - 1)),
      livenessProbe: probeOf(view, made, policy.probe.failures),
    }),
    ...(ownCode && {
      envFrom: [{ configMapRef: { name: `${component}-config` } }],
      lifecycle: { preStop: { sleep: { seconds: Math.min(Number(drainS), graceS) } } },
    }),
    ...(isStore(spec.kind) && { volumeMounts: [{ name: 'data', mountPath: `/var/lib/${protocol}` }] }),
    resources: {
      requests: {
        cpu: millicores(policy.cpu_request_cores),
        memory: `${Math.ceil(memoryRequestMb(world.scenario.system, component))}Mi`,
      },
      limits: isUnlimited ? undefined : limits,
    },
  };
  return {
    containers: [main, SIDECAR] as const,
    restartPolicy: serves ? 'Always' : 'OnFailure',
    serviceAccountName: component,
    terminationGracePeriodSeconds: graceS,
  };
}

export const podLabelsOf = ({ labels, group }: ComponentView) => ({ ...labels, group });
