import { type Api, badRequest, free, type Query, Refusal, Reply, routed, wholeParam } from '../api.js';
import { logfmtPairs } from '../loki/parsers.js';
import { type CaseClock, durationParam, nsText, type Range, SECOND_US, timeParam } from '../times.js';
import { keyValue, resourceSpans } from './otlp-json.js';
import { fieldNamed, INTRINSICS, type Value } from './span-fields.js';
import { traceMetrics } from './trace-metrics.js';
import type { ServedSpan, Trace, TraceStore } from './trace-store.js';
import { type TraceQuery, traceQuery } from './traceql.js';

// Tempo's own defaults.
const USUAL_TRACES = 20;
const USUAL_SPANS = 3;
const MOST_TRACES = 1000;
const MOST_STEPS = 10_000;
const METRICS = { completedJobs: 1, totalJobs: 1 };

const SCOPES: Record<string, (span: ServedSpan) => string[]> = {
  resource: ({ resource }) => Object.keys(resource),
  span: ({ attributes }) => Object.keys(attributes),
  event: ({ events }) => events.flatMap(({ attributes }) => Object.keys(attributes)),
  intrinsic: () => Object.keys(INTRINSICS),
};
const TAG_ALIASES: Record<string, string> = {
  'root.service.name': 'rootServiceName',
  'root.name': 'rootName',
  'status.code': 'status',
};

/** The first API names a tag with no scope. */
const plainTag = (tag: string) => fieldNamed(TAG_ALIASES[tag] ?? (Object.hasOwn(INTRINSICS, tag) ? tag : `.${tag}`));

function typeOf(tag: string, value: Value): string {
  if (/^(span:)?(status|kind)$/.test(tag)) return 'keyword';
  return typeof value === 'number'
    ? Number.isInteger(value)
      ? 'int'
      : 'float'
    : typeof value === 'boolean'
      ? 'bool'
      : 'string';
}

function foundOf(trace: Trace, sets: ServedSpan[][], { named }: TraceQuery, most: number) {
  const shown = named.filter((name) => !/^(span:)?(name|duration)$/.test(name));
  const spanOf = (span: ServedSpan) => ({
    spanID: span.id,
    name: span.name,
    startTimeUnixNano: nsText(span.startUs),
    durationNanos: `${1000 * span.durationUs}`,
    attributes: shown.flatMap((name) => {
      const value = fieldNamed(name)(span);
      return value === undefined ? [] : keyValue(name.replace(/^\w*\./, ''), value);
    }),
  });
  const spanSets = sets.map((set) => ({ spans: set.slice(0, most).map(spanOf), matched: set.length }));
  const serviceStats: Record<string, { spanCount: number; errorCount?: number }> = Object.create(null);
  for (const { resource, status } of trace.spans) {
    const own = serviceStats[`${resource['service.name']}`] ?? { spanCount: 0 };
    serviceStats[`${resource['service.name']}`] = own;
    own.spanCount++;
    if (status === 'error') own.errorCount = 1 + (own.errorCount ?? 0);
  }
  return {
    traceID: trace.id,
    rootServiceName: trace.root?.resource['service.name'] ?? '<root span not yet received>',
    rootTraceName: trace.root?.name,
    startTimeUnixNano: nsText(trace.startUs),
    durationMs: Math.floor((trace.endUs - trace.startUs) / 1000),
    ...{ spanSet: spanSets[0], spanSets, serviceStats },
  };
}

export function tempoApi(store: TraceStore, clock: CaseClock): Api {
  const rangeOf = ({ params }: Query, usualUs = Infinity): Range =>
    clock.range(timeParam(params, 'start'), timeParam(params, 'end'), durationParam(params, 'since') ?? usualUs);
  const queryOf = ({ params, deadline }: Query) => traceQuery(params.get('q') || params.get('query') || '{}', deadline);
  const spansOf = (query: Query, { matches } = queryOf(query), range = rangeOf(query)) =>
    store.overlapping(range).flatMap(({ spans }) => matches(spans).flat());

  function search(query: Query) {
    const { params } = query;
    const wanted = queryOf(query);
    if (wanted.metrics) throw badRequest('a metrics query belongs at /api/metrics/query_range');
    const limit = wholeParam(query, 'limit') || USUAL_TRACES;
    if (limit > MOST_TRACES) throw badRequest(`limit ${limit} exceeds max limit ${MOST_TRACES}`);
    const [leastUs = 0, mostUs] = ['minDuration', 'maxDuration'].map((name) => durationParam(params, name));
    const tags = logfmtPairs(params.get('tags') ?? '').map(([tag, value]) => {
      if (tag === 'error') return (span: ServedSpan) => `${span.status === 'error'}` === value;
      const field = plainTag(tag);
      return (span: ServedSpan) => `${field(span) ?? ''}`.toLowerCase().includes(value.toLowerCase());
    });
    if (params.get('tags') && tags.length === 0) throw badRequest('invalid tags: give them as key=value');
    const traces = [];
    let inspectedTraces = 0;
    for (const trace of store.overlapping(rangeOf(query))) {
      inspectedTraces++;
      const tookUs = trace.endUs - trace.startUs;
      const fits = tookUs >= leastUs && tookUs <= (mostUs || Infinity) && tags.every((has) => trace.spans.some(has));
      const sets = fits ? wanted.matches(trace.spans) : [];
      if (sets.length > 0) traces.push(foundOf(trace, sets, wanted, wholeParam(query, 'spss') || USUAL_SPANS));
      if (traces.length === limit) break;
    }
    return { traces, metrics: { inspectedTraces, ...METRICS } };
  }

  function scopes(query: Query) {
    const wanted = query.params.get('scope')?.replace(/^(none|all)$/, '');
    if (wanted && !Object.hasOwn(SCOPES, wanted)) throw badRequest(`invalid scope: ${wanted}`);
    const spans = spansOf(query);
    return Object.entries(SCOPES).flatMap(([name, keysOf]) => {
      if (wanted && wanted !== name) return [];
      const tags = new Set<string>();
      for (const span of spans) for (const key of keysOf(span)) tags.add(key);
      return { name, tags: [...tags].sort().slice(0, wholeParam(query, 'limit') || undefined) };
    });
  }

  const values = (query: Query, field: (span: ServedSpan) => Value) =>
    [...new Set(spansOf(query).map(field))]
      .filter((value) => value !== undefined)
      .sort()
      .slice(0, wholeParam(query, 'limit') || undefined);

  function series(query: Query, isInstant: boolean) {
    const [wanted, range] = [queryOf(query), rangeOf(query, 3600 * SECOND_US)];
    if (!wanted.metrics) throw badRequest('compiling query: not a metrics query');
    const lengthUs = range[1] - range[0];
    if (lengthUs === 0) throw badRequest('end must be greater than start');
    const stepUs = isInstant
      ? lengthUs
      : durationParam(query.params, 'step') || SECOND_US * Math.ceil(lengthUs / 100 / SECOND_US);
    if (lengthUs / stepUs > MOST_STEPS) throw badRequest('the step is too small for the range');
    return traceMetrics(wanted.metrics, spansOf(query, wanted, range), range, stepUs, query.deadline);
  }

  function batches(id = '') {
    const trace = store.get(id);
    if (!trace) throw new Refusal(404, 'trace not found');
    return resourceSpans(trace);
  }

  return {
    answer: routed({
      '/ready': () => free(new Reply('ready\n')),
      '/api/echo': () => free(new Reply('echo')),
      '/api/status/buildinfo': () => free({ version: '2.8.0' }),
      '/api/traces/*': (_, id) => ({ batches: batches(id) }),
      '/api/v2/traces/*': (_, id) => ({ trace: { resourceSpans: batches(id) }, metrics: {} }),
      '/api/search': search,
      '/api/search/tags': (query) => ({
        tagNames: [
          ...new Set(
            scopes(query).flatMap(({ name, tags }) => (name === 'intrinsic' && !query.params.has('scope') ? [] : tags)),
          ),
        ],
      }),
      '/api/v2/search/tags': (query) => ({ scopes: scopes(query), metrics: {} }),
      '/api/search/tag/*/values': (query, tag = '') => ({ tagValues: values(query, plainTag(tag)).map(String) }),
      '/api/v2/search/tag/*/values': (query, tag = '') => {
        const field = /^(span|resource|event)?[.:]|^trace:/.test(tag) ? fieldNamed(tag) : plainTag(tag);
        return {
          tagValues: values(query, field).map((value) => ({ type: typeOf(tag, value), value: `${value}` })),
          metrics: {},
        };
      },
      '/api/metrics/query_range': (query) => ({ series: series(query, false), metrics: METRICS }),
      '/api/metrics/query': (query) => ({
        series: series(query, true).flatMap(({ labels, samples }) => samples.map(({ value }) => ({ labels, value }))),
        metrics: METRICS,
      }),
    }),
    refuse: ({ status, message }) => new Reply(`${message}\n`, undefined, status),
  };
}
