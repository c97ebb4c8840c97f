import protobuf from 'protobufjs';
import { badRequest, type Query, Refusal } from '../api.js';
import { at } from './cluster.js';
import { KINDS, type Kind } from './kinds.js';

const READS = ['get', 'list'];
const MAGIC = 'k8s\0';

/** As much of the wire format as a review needs. Newer clients send it, and not JSON. */
const WIRE = `syntax = "proto2";
  message Envelope { optional Review raw = 2; }
  message Review { optional Spec spec = 2; }
  message Spec { optional Attributes resourceAttributes = 1; }
  message Attributes { optional string verb = 2; optional string resource = 5; optional string subresource = 6; }`;

export const isAllowed = (verb: string, resource: string, subresource = '') =>
  READS.includes(verb) && !['secrets', '*'].includes(resource) && ['', 'log', 'status'].includes(subresource);

export function forbidden(
  verb: string,
  { plural, group }: Kind,
  where: { namespace?: string; name?: string; subresource?: string },
): Refusal {
  const { namespace, name, subresource } = where;
  const what = [plural, group].filter(Boolean).join('.') + (name ? ` "${name}"` : '');
  const resource = [plural, subresource].filter(Boolean).join('/');
  const scope = namespace ? `in the namespace "${namespace}"` : 'at the cluster scope';
  return new Refusal(
    403,
    `${what} is forbidden: User "agent" cannot ${verb} resource "${resource}" in API group "${group}" ${scope}`,
  );
}

function reviewIn({ body }: Query): unknown {
  try {
    if (`${body.subarray(0, MAGIC.length)}` !== MAGIC) return JSON.parse(`${body}`);
    return at(protobuf.parse(WIRE).root.lookupType('Envelope').decode(body.subarray(MAGIC.length)), 'raw');
  } catch {
    throw badRequest('the body is neither JSON nor protobuf');
  }
}

/** The answer to `kubectl auth can-i`. */
export function review({ kind, groupVersion: apiVersion }: Kind, query: Query) {
  const resourceRules = KINDS.filter(({ plural }) => isAllowed('get', plural) && !plural.endsWith('reviews')).map(
    ({ group, plural }) => ({
      verbs: READS,
      apiGroups: [group],
      resources: [plural],
    }),
  );
  if (kind === 'SelfSubjectRulesReview')
    return { kind, apiVersion, spec: {}, status: { resourceRules, nonResourceRules: [], incomplete: false } };
  const [verb = '', resource = '', subresource] = ['verb', 'resource', 'subresource'].map((key) =>
    at(reviewIn(query), `spec.resourceAttributes.${key}`),
  );
  return { kind, apiVersion, spec: {}, status: { allowed: isAllowed(verb, resource, subresource) } };
}
