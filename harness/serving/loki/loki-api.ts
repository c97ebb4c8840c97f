import { parser } from '@grafana/lezer-logql';
import { sum } from '../../../contract/averages.js';
import type { Evidence } from '../../../contract/evidence.js';
import { groupBy } from '../../../contract/group-by.js';
import { logPattern } from '../../../contract/log-pattern.js';
import { type Api, badRequest, free, type Query, Reply, routed, success, Unsupported, wholeParam } from '../api.js';
import { child, first, parsed, type Syntax } from '../syntax.js';
import { type CaseClock, durationParam, HOUR_US, nsText, type Range, SECOND_US, timeParam } from '../times.js';
import { valueIn } from './label-filters.js';
import { metricQuery } from './metric-queries.js';
import { type Row, rowsOf, selectorOf } from './pipeline.js';
import { keyOf, type Stream, streamsOf } from './streams.js';

// Loki's own defaults.
const USUAL_LINES = 100;
const MOST_LINES = 5000;
const MOST_SERIES = 500;
const MOST_STEPS = 11_000;
const MOST_PATTERNS = 300;

const result = (resultType: string, found: unknown[]) => success({ resultType, result: found, stats: {} });
const syntaxOf = (text: string | null) => first(parsed(parser, text ?? ''));
const spelt = (value: number) => `${value}`.replace(/^Infinity/, '+Inf').replace('Infinity', 'Inf');
const distinct = (texts: string[]) => [...new Set(texts)].filter(Boolean).sort();

function stepOf({ params }: Query, [startUs, endUs]: Range): number {
  const stepUs =
    durationParam(params, 'step') ?? SECOND_US * Math.max(1, Math.floor((endUs - startUs) / SECOND_US / 250));
  if (stepUs === 0) throw badRequest('zero or negative query resolution step widths are not accepted');
  if ((endUs - startUs) / stepUs > MOST_STEPS)
    throw badRequest(
      'exceeded maximum resolution of 11,000 points per time series. Try increasing the value of the step parameter',
    );
  return stepUs;
}

function lines(query: Query, rows: Row[]) {
  const limit = wholeParam(query, 'limit') || USUAL_LINES;
  const direction = query.params.get('direction')?.toLowerCase() || 'backward';
  if (limit > MOST_LINES)
    throw badRequest(`max entries limit per query exceeded, limit > max_entries_limit (${limit} > ${MOST_LINES})`);
  if (!['forward', 'backward'].includes(direction)) throw badRequest(`invalid direction '${direction}'`);
  if (query.params.get('interval')) throw new Unsupported('the parameter "interval"');
  const kept = rows
    .sort((a, b) => (direction === 'forward' ? a.timeUs - b.timeUs : b.timeUs - a.timeUs))
    .slice(0, limit);
  return Array.from(groupBy(kept, ({ labels }) => keyOf(labels)).values(), (own) => ({
    stream: own[0].labels,
    values: own.map(({ timeUs, line }) => [nsText(timeUs), line]),
  }));
}

export function lokiApi(evidence: Evidence, clock: CaseClock): Api {
  const streams = streamsOf(evidence);
  const rangeOf = ({ params }: Query, usualUs = HOUR_US) =>
    clock.range(timeParam(params, 'start'), timeParam(params, 'end'), durationParam(params, 'since') ?? usualUs);
  const rows = (query: Query) => [
    ...rowsOf(syntaxOf(query.params.get('query')), streams, rangeOf(query), query.deadline),
  ];

  function points({ deadline }: Query, node: Syntax, stepsUs: number[]) {
    const series = metricQuery(node, { streams, stepsUs, deadline });
    if (series.length > MOST_SERIES) throw badRequest(`maximum of series (${MOST_SERIES}) reached for a single query`);
    return series.map(({ labels, values }) => ({
      metric: labels,
      values: Array.from(values, ([step, value]) => [(stepsUs[step] ?? 0) / SECOND_US, spelt(value)]),
    }));
  }

  function overRange(query: Query) {
    const node = syntaxOf(query.params.get('query'));
    if (child(node, 'LogExpr')) return result('streams', lines(query, rows(query)));
    const [startUs, endUs] = rangeOf(query);
    const stepUs = stepOf(query, [startUs, endUs]);
    const stepsUs = Array.from(
      { length: 1 + Math.floor((endUs - startUs) / stepUs) },
      (_, step) => startUs + step * stepUs,
    );
    return result('matrix', points(query, node, stepsUs));
  }

  function instant(query: Query) {
    const node = syntaxOf(query.params.get('query'));
    if (child(node, 'LogExpr'))
      throw badRequest(
        'log queries are not supported as an instant query type, please change your query to a range query type',
      );
    const series = points(query, node, [clock.instant(timeParam(query.params, 'time'))]);
    return result(
      'vector',
      series.map(({ metric, values }) => ({ metric, value: values[0] })),
    );
  }

  /** The streams that any of the query's selectors matches, with only the lines in its range. */
  function matching(query: Query): Stream[] {
    const texts = ['query', 'match[]', 'match'].flatMap((name) => query.params.getAll(name));
    const selectors = texts.filter((text) => !/^(\{\s*\})?$/.test(text)).map((text) => selectorOf(syntaxOf(text)));
    const [startUs, endUs] = rangeOf(query, 6 * HOUR_US);
    return streams
      .filter((stream) => selectors.length === 0 || selectors.some((selects) => selects(stream)))
      .map(({ labels, entries }) => ({
        labels,
        entries: entries.filter(({ timeUs }) => timeUs >= startUs && timeUs < endUs),
      }))
      .filter(({ entries }) => entries.length > 0);
  }

  function stats(query: Query) {
    const found = matching(query);
    const sizes = found.flatMap(({ entries }) => entries.map(({ line }) => Buffer.byteLength(line)));
    return { streams: found.length, chunks: found.length, entries: sizes.length, bytes: sum(sizes) };
  }

  function patterns(query: Query) {
    const stepUs = stepOf(query, rangeOf(query));
    const alike = groupBy(rows(query), ({ line }) => {
      query.deadline.step();
      return logPattern(line).replaceAll('#', '<_>');
    });
    const commonest = [...alike].sort(([, a], [, b]) => b.length - a.length).slice(0, MOST_PATTERNS);
    return commonest.map(([pattern, own]) => {
      const steps = groupBy(own, ({ timeUs }) => Math.floor((timeUs - (timeUs % stepUs)) / SECOND_US));
      const samples = Array.from(steps, ([timeS, its]) => [timeS, its.length] as const).sort(([a], [b]) => a - b);
      return { pattern, level: own[0].labels.detected_level, samples };
    });
  }

  const labelNames = (query: Query) => success(distinct(matching(query).flatMap(({ labels }) => Object.keys(labels))));
  return {
    answer: routed({
      '/ready': () => free(new Reply('ready\n')),
      '/loki/api/v1/status/buildinfo': () => free({ version: '3.0.0' }),
      '/loki/api/v1/query_range': overRange,
      '/loki/api/v1/query': instant,
      '/loki/api/v1/labels?': labelNames,
      '/loki/api/v1/label/*/values': (query, name = '') =>
        success(distinct(matching(query).map(({ labels }) => valueIn(labels, name)))),
      '/loki/api/v1/series': (query) => success(matching(query).map(({ labels }) => labels)),
      '/loki/api/v1/index/stats': stats,
      '/loki/api/v1/patterns': (query) => success(patterns(query)),
    }),
    refuse: ({ status, message }) => new Reply(`${message}\n`, undefined, status),
  };
}
