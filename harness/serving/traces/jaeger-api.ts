import { z } from 'zod';
import { groupBy } from '../../../contract/group-by.js';
import { type Api, badRequest, json, type Query, Refusal, routed, wholeParam } from '../api.js';
import { type CaseClock, durationParam, HOUR_US, timeParam } from '../times.js';
import type { Attributes, ServedSpan, Trace, TraceStore } from './trace-store.js';

// Jaeger's own defaults.
const USUAL_TRACES = 100;
const USUAL_RANGE_US = 48 * HOUR_US;
const MOST_TRACES = 1000;

const serviceOf = ({ resource }: ServedSpan) => `${resource['service.name']}`;
const listed = (data: unknown[], total = data.length) => ({ data, total, limit: 0, offset: 0, errors: null });

function tagsOf({ attributes, kind, status, statusMessage }: ServedSpan): Attributes {
  return {
    ...attributes,
    ...(kind !== 'unspecified' && { 'span.kind': kind }),
    ...(status !== 'unset' && { 'otel.status_code': status.toUpperCase() }),
    ...(status === 'error' && { error: true }),
    ...(statusMessage && { 'otel.status_description': statusMessage }),
  };
}

function typed(attributes: Attributes) {
  return Object.entries(attributes).map(([key, value]) => {
    const number = Number.isInteger(value) ? 'int64' : 'float64';
    return { key, type: typeof value === 'number' ? number : typeof value === 'boolean' ? 'bool' : 'string', value };
  });
}

function traceOf({ id: traceID, spans }: Trace) {
  const resources = [...new Set(spans.map(({ resource }) => resource))];
  const processes = resources.map(({ 'service.name': serviceName, ...tags }, i) => [
    `p${i + 1}`,
    { serviceName, tags: typed(tags) },
  ]);
  return {
    traceID,
    spans: spans.map((span) => ({
      traceID,
      spanID: span.id,
      operationName: span.name,
      references: span.parentId ? [{ refType: 'CHILD_OF', traceID, spanID: span.parentId }] : [],
      startTime: span.startUs,
      duration: span.durationUs,
      tags: typed(tagsOf(span)),
      logs: span.events.map(({ name, timeUs, attributes }) => ({
        timestamp: timeUs,
        fields: typed({ event: name, ...attributes }),
      })),
      processID: `p${resources.indexOf(span.resource) + 1}`,
      warnings: null,
    })),
    processes: Object.fromEntries(processes),
    warnings: null,
  };
}

function wantedTags({ params }: Query): [string, string][] {
  const pairs = params.getAll('tag').map((tag): [string, string] => {
    const at = tag.indexOf(':');
    if (at < 0) throw badRequest(`malformed 'tag' parameter, expecting key:value, received: ${tag}`);
    return [tag.slice(0, at), tag.slice(at + 1)];
  });
  try {
    return [
      ...pairs,
      ...params
        .getAll('tags')
        .flatMap((text) => Object.entries(z.record(z.string(), z.string()).parse(JSON.parse(text)))),
    ];
  } catch {
    throw badRequest("malformed 'tags' parameter, cannot unmarshal JSON: it must be an object of strings");
  }
}

export function jaegerApi(store: TraceStore, clock: CaseClock): Api {
  const byService = groupBy(
    store.all.flatMap(({ spans }) => spans),
    serviceOf,
  );
  const serviceIn = ({ params }: Query) => {
    const service = params.get('service');
    if (!service) throw badRequest("parameter 'service' is required");
    return service;
  };

  function byId(id = '') {
    const trace = store.get(id);
    if (!trace) throw new Refusal(404, 'trace not found');
    return traceOf(trace);
  }

  function search(query: Query) {
    const { params, deadline } = query;
    if (params.has('traceID')) return params.getAll('traceID').map(byId);
    const [service, operation, tags] = [serviceIn(query), params.get('operation'), wantedTags(query)];
    const [startUs, endUs] = clock.range(timeParam(params, 'start', 1), timeParam(params, 'end', 1), USUAL_RANGE_US);
    const [leastUs = 0, mostUs] = ['minDuration', 'maxDuration'].map((name) => durationParam(params, name));
    const limit = wholeParam(query, 'limit') || USUAL_TRACES;
    function fits(span: ServedSpan): boolean {
      deadline.step();
      if (operation && span.name !== operation) return false;
      if (
        span.startUs < startUs ||
        span.startUs > endUs ||
        span.durationUs < leastUs ||
        span.durationUs > (mostUs || Infinity)
      )
        return false;
      const own = [
        tagsOf(span),
        span.resource,
        ...span.events.map(({ name, attributes }): Attributes => ({ event: name, ...attributes })),
      ];
      return tags.every(([key, value]) =>
        own.some((attributes) => Object.hasOwn(attributes, key) && `${attributes[key]}` === value),
      );
    }
    const traces = new Set(
      byService
        .get(service)
        ?.filter(fits)
        .map(({ trace }) => trace),
    );
    if (Math.min(limit, traces.size) > MOST_TRACES)
      throw badRequest(`over ${MOST_TRACES} traces match. Give a lower limit`);
    return [...traces].slice(0, limit).map(traceOf);
  }

  function operations(service: string, spanKind: string | null) {
    const own = byService.get(service)?.filter(({ kind }) => !spanKind || kind === spanKind) ?? [];
    return Array.from(groupBy(own, ({ name, kind }) => `${name} ${kind}`).values(), ([{ name, kind }]) => ({
      name,
      spanKind: kind,
    }));
  }

  function dependencies({ params }: Query) {
    const endUs = clock.instant(timeParam(params, 'endTs', 1000));
    const traces = store.overlapping([endUs - (timeParam(params, 'lookback', 1000) ?? 24 * HOUR_US), endUs]);
    const calls = traces.flatMap(({ spans }) =>
      spans.flatMap((span) =>
        span.parent && serviceOf(span.parent) !== serviceOf(span)
          ? { parent: serviceOf(span.parent), child: serviceOf(span) }
          : [],
      ),
    );
    return Array.from(groupBy(calls, (call) => JSON.stringify(call)).values(), (own) => ({
      ...own[0],
      callCount: own.length,
    }));
  }

  return {
    answer: routed({
      '/api/services': () => listed([...byService.keys()].sort()),
      '/api/services/*/operations': (_, service = '') =>
        listed([...new Set(operations(service, null).map(({ name }) => name))]),
      '/api/operations': (query) => listed(operations(serviceIn(query), query.params.get('spanKind'))),
      '/api/traces': (query) => listed(search(query), 0),
      '/api/traces/*': (_, id) => listed([byId(id)], 0),
      '/api/dependencies': (query) => listed(dependencies(query), 0),
    }),
    refuse: ({ status, message }) =>
      json({ ...listed([]), data: null, errors: [{ code: status, msg: message }] }, status),
  };
}
