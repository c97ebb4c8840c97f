import { writeFileSync } from 'node:fs';
import { execa } from 'execa';
import { expect } from 'vitest';
import { KINDS } from '../../../harness/serving/kubernetes/kinds.js';
import { kubeconfigOf, kubernetesApi } from '../../../harness/serving/kubernetes/kubernetes-api.js';
import { startKubernetes } from '../../fixtures/kubernetes-server.js';
import { needs, TOOLS_PATH, testWith } from '../../fixtures/needs.js';
import { listening, movedCase } from '../../fixtures/served-case.js';
import { workspace } from '../../fixtures/workspace.js';

const at = workspace();
const { evidence, clock } = await movedCase('oversized-file');
const { url, ask, asked } = await listening('kubernetes', kubernetesApi(evidence, clock));
const config = kubeconfigOf(url, evidence);
const { namespace } = config.contexts[0].context;
writeFileSync(at('kubeconfig'), JSON.stringify(config));
const env = { PATH: TOOLS_PATH, KUBECONFIG: at('kubeconfig'), KUBECACHEDIR: at('kube') };
const kubectl = async (words) => (await execa('kubectl', words.split(' '), { env, reject: false, all: true })).all;
const withKubectl = testWith(needs.tools('kubectl'));

const pods = (await ask(`/api/v1/namespaces/${namespace}/pods`)).body.items;
const crashing = pods.find(({ status }) => status.containerStatuses[0]?.lastState.terminated);
const { name, labels } = crashing.metadata;

withKubectl('kubectl gets, describes and tops what the case ends with', async () => {
  const theirs = pods
    .filter(({ metadata }) => metadata.labels.app === labels.app)
    .map(({ metadata }) => `pod/${metadata.name}`);
  expect((await kubectl(`get pods -l app=${labels.app} -o name`)).split('\n')).toEqual(theirs);
  expect(await kubectl('get all')).toMatch(
    new RegExp(`pod/${name} .* \\d \\(\\w+ ago\\).*deployment.apps/gateway`, 's'),
  );
  expect(await kubectl(`describe pod ${name}`)).toMatch(/Last State: +Terminated.*Events:.*Started/s);
  expect(await kubectl(`describe node ${crashing.spec.nodeName}`)).toContain(name);
  expect(await kubectl('describe service gateway')).toMatch(/Endpoints: +10\./);
  expect(await kubectl(`events --for pod/${name}`)).toContain(`Pod/${name}`);
  expect(await kubectl('top pods')).toMatch(/gateway-\S+ +\d+m +\d+Mi/);
  expect(await kubectl('top nodes')).toMatch(/node-1 +\d+m +\d+%/);
  expect(await kubectl('get hpa')).toMatch(/gateway .* cpu: \d+%/);
  expect(await kubectl('rollout history deployment/gateway')).toMatch(/REVISION +CHANGE-CAUSE\n\d/);
  expect(asked.filter(({ unsupported }) => unsupported)).toEqual([]);
});

withKubectl("a pod's log is its container's, and --previous is that of the one before", async () => {
  const { startedAt, finishedAt } = crashing.status.containerStatuses[0].lastState.terminated;
  const life = evidence.logs.filter(({ instance, attributes, time }) => {
    const timeMs = Date.parse(time);
    return (
      instance === name && !attributes && timeMs >= Date.parse(startedAt) && timeMs < Date.parse(finishedAt) + 1000
    );
  });
  expect(life.length).toBeGreaterThan(0);
  expect(await kubectl(`logs ${name} -c ${labels.app} --previous`)).toBe(life.map(({ message }) => message).join('\n'));
  const last = evidence.logs.findLast(({ component, attributes }) => component === 'gateway' && !attributes);
  expect(await kubectl(`logs ${last.instance} -c gateway --since=1m --tail=1 --timestamps`)).toContain(
    last.time.slice(0, -1),
  );
  expect(await kubectl(`logs ${last.instance} --previous`)).toContain('previous terminated container "gateway"');
});

withKubectl('writes are forbidden, and what is not recorded is an error and not an empty list', async () => {
  for (const words of [`delete pod ${name}`, 'scale deployment gateway --replicas=9', 'cordon node-1', 'get secrets'])
    expect(await kubectl(words)).toContain('forbidden: User "agent" cannot');
  expect([await kubectl('auth can-i list pods'), await kubectl('auth can-i delete pods')]).toEqual(['yes', 'no']);
  expect(await kubectl('get pvc')).toContain('not supported by this server: persistentvolumeclaims');
  expect(asked.at(-1).unsupported).toBe('kubernetes: persistentvolumeclaims');
});

const TABLE = 'application/json;as=Table;v=v1;g=meta.k8s.io';
const COMPARED = [
  'Node',
  'Pod',
  'Deployment',
  'ReplicaSet',
  'StatefulSet',
  'Service',
  'Endpoints',
  'EndpointSlice',
  'ConfigMap',
  'NetworkPolicy',
  'HorizontalPodAutoscaler',
  'CronJob',
  'Event',
];
/** The real server has its own clock, and sets creation times. */
const withoutAges = (cell) => `${cell}`.replace(/(?<=^|\()(\d+[smhdy])+(?=$| ago)/, 'AGE');
/** The real server checks each new service's address in the background, and writes an event if it looks too early. */
const isServersOwn = ({ cells }) => cells.join().includes('ipallocator-repair-controller');

testWith(needs.tools('kube-apiserver', 'etcd'))("tables, selectors and errors are a real API server's", async () => {
  const real = await startKubernetes(at('real'));
  const ours = async (path, { accept = 'application/json', method } = {}) => {
    const response = await fetch(url + path, { method, headers: { accept } });
    return { status: response.status, body: await response.json() };
  };
  await real('/api/v1/namespaces', { method: 'POST', body: { metadata: { name: namespace } } });
  for (const { kind, groupVersion, plural, namespaced, shortNames } of COMPARED.map((one) =>
    KINDS.find((own) => own.kind === one),
  )) {
    const root = `${groupVersion === 'v1' ? '/api' : '/apis'}/${groupVersion}`;
    const path = `${root}${namespaced ? `/namespaces/${namespace}` : ''}/${plural}`;
    const listed = (await real(root)).body.resources.find((resource) => resource.name === plural);
    expect({ shortNames: [], ...listed }).toMatchObject({ kind, namespaced, shortNames });
    for (const { status, ...object } of (await ours(path)).body.items) {
      const made = await real(path, { method: 'POST', body: object });
      expect(made.status, made.body.message).toBe(201);
      if (status)
        expect(
          await real(`${path}/${object.metadata.name}/status`, { method: 'PATCH', body: { status } }),
        ).toMatchObject({ status: 200 });
      if (object.metadata.deletionTimestamp) await real(`${path}/${object.metadata.name}`, { method: 'DELETE' });
    }
    const tables = await Promise.all(
      [ours, real].map(async (call) => {
        const { columnDefinitions, rows } = (await call(path, { accept: TABLE })).body;
        const cells = rows
          .filter((row) => !isServersOwn(row))
          .map((row) => row.cells.map((cell) => withoutAges(cell).split(',').sort().join()));
        return [columnDefinitions.map((column) => [column.name, column.priority]), cells];
      }),
    );
    expect(tables[0], kind).toEqual(tables[1]);
  }

  const base = `/api/v1/namespaces/${namespace}`;
  const selections = [
    ...[
      `app in (gateway, ${labels.app})`,
      'app notin (gateway),pod-template-hash',
      '!pod-template-hash',
      'nothing!=a',
    ].map((text) => `pods?labelSelector=${text}`),
    ...['status.phase!=Running', 'spec.nodeName=node-1', 'spec.color=red'].map((text) => `pods?fieldSelector=${text}`),
    `events?fieldSelector=type=Warning,involvedObject.name=${name}`,
    'pods/nothing',
  ];
  const essence = ({ status, body }) => [
    status,
    body.kind,
    body.reason,
    body.message,
    body.items?.map(({ metadata }) => metadata.name),
  ];
  for (const path of selections)
    expect(essence(await ours(`${base}/${path}`)), path).toEqual(essence(await real(`${base}/${path}`)));
  const deletion = [`/apis/apps/v1/namespaces/${namespace}/deployments/gateway`, { method: 'DELETE', user: 'agent' }];
  expect(essence(await ours(...deletion))).toEqual(essence(await real(...deletion)));
});
