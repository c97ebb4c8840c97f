import { stringify } from 'yaml';
import { z } from 'zod';
import { InputError, unknownName } from '../../contract/errors.js';
import type { Evidence } from '../../contract/evidence.js';
import { groupBy } from '../../contract/group-by.js';
import { COMPONENT_LABEL, type ObjectState } from '../../contract/objects.js';
import { inScope, matcher, pattern, scope } from './filters.js';
import { defineTool, offset } from './tool.js';

const kind = z.string().describe('Such as Pod, Node, Deployment, Endpoints, ConfigMap or NetworkPolicy.');

/** A node is its own component. */
const statesOf = ({ objects = [] }: Evidence) =>
  objects.map((state) => {
    const { name, labels } = state.object.metadata;
    return { ...state, name, component: labels?.[COMPONENT_LABEL] ?? name };
  });

function ofKind<State extends ObjectState>(states: State[], wanted: string): State[] {
  const found = states.filter(({ object }) => object.kind.toLowerCase() === wanted.toLowerCase());
  if (found.length > 0) return found;
  throw new InputError(unknownName('kind', wanted, new Set(states.map(({ object }) => object.kind))));
}

/** Each plain value of an object, by its path. An entry of a list is known by its name or type, if it has one. */
function leavesOf(value: unknown, path = ''): [string, string][] {
  if (typeof value !== 'object' || value === null) return [[path.slice(1), `${value}`]];
  return Object.entries(value).flatMap(([key, inner]) =>
    leavesOf(
      inner,
      Array.isArray(value) ? `${path}[${inner?.name ?? inner?.type ?? inner?.ip ?? key}]` : `${path}.${key}`,
    ),
  );
}

function differences(was: ObjectState, now: ObjectState): string {
  const [before, after] = [new Map(leavesOf(was.object)), new Map(leavesOf(now.object))];
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => before.get(path) !== after.get(path))
    .map((path) => `${path}: ${before.get(path) ?? '-'} -> ${after.get(path) ?? '-'}`)
    .join('; ');
}

export const listObjects = defineTool({
  name: 'list_objects',
  description: 'The Kubernetes objects, in order of kind and name, with when each came, changed and went.',
  input: z.strictObject({ kind: kind.optional(), component: scope.component, offset }),
  read(evidence, { kind: wanted, component }) {
    const all = statesOf(evidence);
    const alike = wanted ? ofKind(all, wanted) : all.filter(({ object }) => object.kind !== 'Event');
    // A pod is its node's too.
    const placed = alike.map((state) =>
      component && Object(state.object.spec).nodeName === component ? { ...state, component } : state,
    );
    const states = inScope(evidence, placed, { component }, ({ time }) => time);
    const lines = Array.from(
      groupBy(states, ({ object, name }) => `${object.kind} ${name}`),
      ([title, [first, ...later]]) => {
        const last = later.at(-1);
        const node = Object(last?.object.spec ?? first.object.spec).nodeName;
        return [
          title,
          node && `on ${node}`,
          `created ${first.object.metadata.creationTimestamp}`,
          last && `${last.deleted ? 'deleted' : `${later.length} changes, the last`} ${last.time}`,
        ]
          .filter(Boolean)
          .join(', ');
      },
    );
    return { heading: 'kind name', lines: lines.sort() };
  },
});

export const getObject = defineTool({
  name: 'get_object',
  description: 'One Kubernetes object as YAML or, with history, what changed in it and when.',
  input: z.strictObject({
    kind,
    name: z.string().describe('From list_objects.'),
    at: scope.to.describe('As it was at this time (ISO 8601). If left out, as it was last.'),
    history: z.boolean().default(false).describe('List its changes instead.'),
    offset,
  }),
  read(evidence, { kind: wanted, name, at, history }) {
    const alike = ofKind(statesOf(evidence), wanted);
    const own = alike.filter((state) => state.name === name);
    if (own.length === 0) throw new InputError(unknownName(wanted, name, new Set(alike.map((state) => state.name))));
    const states = inScope(evidence, own, { to: at }, ({ time }) => time);
    const last = states.at(-1);
    if (!last) throw new InputError(`It was first seen at ${own[0]?.time}.`);
    if (!history)
      return {
        heading: `${last.deleted ? 'Deleted at' : 'Since'} ${last.time}`,
        lines: stringify(last.object).trimEnd().split('\n'),
      };
    const lines = states.map((state, i) => {
      const was = states[i - 1];
      return `${state.time} ${state.deleted ? 'deleted' : was && !was.deleted ? differences(was, state) : 'first seen'}`;
    });
    return { heading: 'time path: old -> new', lines };
  },
});

export const listEvents = defineTool({
  name: 'list_events',
  description: 'Kubernetes events, in order of time. One that came again is listed once, with its count.',
  input: z.strictObject({
    ...scope,
    pattern: pattern.describe('A regular expression (RE2, any case) that the line must contain.'),
    offset,
  }),
  read(evidence, query) {
    const events = statesOf(evidence).filter(({ object }) => object.kind === 'Event');
    const lines = Array.from(
      groupBy(
        inScope(evidence, events, query, ({ time }) => time),
        ({ name }) => name,
      ).values(),
      (states) => {
        const [{ time, object }] = states;
        const about = Object(object.involvedObject);
        const again = states.length > 1 ? ` (${states.length} times, until ${states.at(-1)?.time})` : '';
        return `${time} ${object.type} ${object.reason} ${about.kind}/${about.name}: ${object.message}${again}`;
      },
    );
    return { heading: 'time type reason object: message', lines: lines.filter(matcher(query.pattern)) };
  },
});
