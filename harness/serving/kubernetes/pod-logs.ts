import { COMPONENT_LABEL, type KubernetesObject } from '../../../contract/objects.js';
import type { LogLine } from '../../../contract/telemetry.js';
import { badRequest, type Query, Reply, wholeParam } from '../api.js';
import { type CaseClock, SECOND_US, timeParam, usOfIso } from '../times.js';
import { at, listAt } from './cluster.js';

/** When the container whose log is wanted started and, if another came after it, when that did. */
function lifeOf(pod: KubernetesObject, container: string, previous: boolean): [string, string?] {
  const status = listAt(pod, 'status.containerStatuses').find((own) => at(own, 'name') === container);
  const present = at(status, 'state.running.startedAt') ?? at(status, 'state.terminated.startedAt');
  const earlier = at(status, 'lastState.terminated.startedAt');
  const named = `container "${container}" in pod "${pod.metadata.name}"`;
  if (present && !previous) return [present];
  if (earlier) return [earlier, present];
  if (previous) throw badRequest(`previous terminated ${named} not found`);
  throw badRequest(`${named} is waiting to start: ${at(status, 'state.waiting.reason') ?? 'Pending'}`);
}

export function podLog(pod: KubernetesObject, logs: LogLine[], query: Query, clock: CaseClock): Reply {
  const { params } = query;
  const { name, labels } = pod.metadata;
  const containers = listAt(pod, 'spec.containers').map((own) => at(own, 'name'));
  const container = params.get('container');
  if (!container)
    throw badRequest(`a container name must be specified for pod ${name}, choose one of: [${containers.join(' ')}]`);
  if (!containers.includes(container)) throw badRequest(`container ${container} is not valid for pod ${name}`);
  const isSet = (flag: string) => /^(true|1)$/i.test(params.get(flag) ?? '');
  const [started, replaced] = lifeOf(pod, container, isSet('previous'));
  const [sinceUs] = clock.range(
    timeParam(params, 'sinceTime'),
    undefined,
    SECOND_US * (wholeParam(query, 'sinceSeconds') ?? Infinity),
  );
  const [fromUs, toUs] = [Math.max(sinceUs, usOfIso(started)), replaced ? usOfIso(replaced) : Infinity];
  const own =
    container === labels?.[COMPONENT_LABEL]
      ? logs.filter((line) => line.instance === name && !line.attributes?.source)
      : [];
  const lines = own
    .filter(({ time }) => usOfIso(time) >= fromUs && usOfIso(time) < toUs)
    .flatMap(({ time, message }) => {
      const stamp = isSet('timestamps') ? `${time.slice(0, -1).padEnd(29, '0')}Z ` : '';
      return message.split('\n').map((line) => `${stamp}${line}\n`);
    });
  const text = lines.slice(Math.max(0, lines.length - (wholeParam(query, 'tailLines') ?? Infinity))).join('');
  return new Reply(`${Buffer.from(text).subarray(0, wholeParam(query, 'limitBytes'))}`);
}
