import type { KubernetesObject } from '../../../contract/objects.js';
import { badRequest } from '../api.js';
import { at } from './cluster.js';

type Test = (object: KubernetesObject) => boolean;

const FIELDS: Record<string, string[]> = {
  Pod: ['spec.nodeName', 'spec.restartPolicy', 'spec.serviceAccountName', 'status.phase', 'status.podIP'],
  Event: [
    'reason',
    'type',
    'source',
    ...['kind', 'name', 'namespace', 'uid', 'apiVersion', 'fieldPath'].map((key) => `involvedObject.${key}`),
  ],
  Node: ['spec.unschedulable'],
  Namespace: ['status.phase'],
  Service: ['spec.type', 'spec.clusterIP'],
  ReplicaSet: ['status.replicas'],
};
const ALIASES: Record<string, string> = { source: 'source.component' };

const REQUIREMENT = /^(!?)\s*([\w./-]+)\s*(?:(!=|==?)\s*([\w.-]*)|\s(in|notin)\s*\(([\w.,\s-]*)\))?$/;

function labelTest(text: string): Test {
  const [, absent, key, sign, value, set, values] = REQUIREMENT.exec(text.trim()) ?? [];
  if (!key || (absent && (sign || set))) throw badRequest(`unable to parse requirement: "${text}"`);
  const wanted = values?.split(',').map((one) => one.trim()) ?? [value];
  return ({ metadata: { labels = {} } }) => {
    const has = Object.hasOwn(labels, key);
    if (!sign && !set) return has !== Boolean(absent);
    return (has && wanted.includes(labels[key])) !== (sign === '!=' || set === 'notin');
  };
}

function fieldTest(text: string, kind: string): Test {
  const [, field, sign, wanted] = /^([\w.]+)(!=|==?)(.*)$/.exec(text) ?? [];
  if (!field) throw badRequest(`invalid selector: '${text}'; can't understand '${text}'`);
  if (!['metadata.name', 'metadata.namespace', ...(FIELDS[kind] ?? [])].includes(field))
    throw badRequest(`field label not supported: ${field}`);
  const unset = field === 'spec.unschedulable' ? false : '';
  return (object) => (`${at(object, ALIASES[field] ?? field) ?? unset}` === wanted) === (sign !== '!=');
}

export function selectorOf(params: URLSearchParams, kind: string): Test {
  const terms = (name: string) => params.get(name)?.match(/(?:[^,(]|\([^)]*\)?)+/g) ?? [];
  const tests = [
    ...terms('labelSelector').map(labelTest),
    ...terms('fieldSelector').map((text) => fieldTest(text, kind)),
  ];
  return (object) => tests.every((test) => test(object));
}
