import { quantile } from '../../../contract/averages.js';
import { groupBy } from '../../../contract/group-by.js';
import { type Deadline, Unsupported } from '../api.js';
import { AGGREGATES } from '../loki/range-aggregations.js';
import { first, type Syntax, within } from '../syntax.js';
import { type Range, SECOND_US } from '../times.js';
import { keyValue } from './otlp-json.js';
import { fieldNamed } from './span-fields.js';
import type { ServedSpan } from './trace-store.js';

/** The series of a metrics query over some spans. A sample covers the step that ends at its time. */
export function traceMetrics(
  operation: Syntax,
  spans: ServedSpan[],
  [startUs, endUs]: Range,
  stepUs: number,
  deadline: Deadline,
) {
  const name = operation.text.split('(', 1)[0]?.trim() ?? '';
  const stem = name.replace('_over_time', '');
  const counts = stem === 'rate' || stem === 'count';
  if (!counts && stem !== 'quantile' && !AGGREGATES[stem]) throw new Unsupported(`${name}()`);
  const keys = within(within(operation, 'GroupOperation')[0], 'FieldExpression').map(({ text }) => text);
  const fields = keys.map(fieldNamed);
  const argument = within(first(operation), 'MetricsExpression')[0]?.text ?? 'duration';
  const [measured, unit] = [fieldNamed(argument), /duration$/i.test(argument) ? 1e9 : 1];
  const shares = within(operation, 'MetricsOperationQuantileArgsType').map(({ text }) => Number(text));

  function reduce(own: ServedSpan[], share: number | undefined): number | undefined {
    deadline.step();
    if (counts) return own.length / (stem === 'rate' ? stepUs / SECOND_US : 1);
    const values = own.map(measured).flatMap((value) => (typeof value === 'number' ? value / unit : []));
    if (values.length === 0) return undefined;
    return share === undefined ? AGGREGATES[stem]?.(values) : quantile(values, share);
  }

  const inRange = spans.filter((span) => span.startUs > startUs && span.startUs <= endUs);
  const steps = Math.ceil((endUs - startUs) / stepUs);
  return [...groupBy(inRange, (span) => JSON.stringify(fields.map((field) => field(span)))).values()].flatMap((own) => {
    const byStep = groupBy(own, (span) => Math.floor((endUs - span.startUs) / stepUs));
    const labels = keys.map((key, i) => keyValue(key, fields[i]?.(own[0])));
    return (shares.length > 0 ? shares : [undefined]).map((share) => ({
      labels:
        share !== undefined
          ? [...labels, { key: 'p', value: { doubleValue: share } }]
          : keys.length > 0
            ? labels
            : [keyValue('__name__', name)],
      samples: Array.from({ length: steps }, (_, i) => steps - 1 - i).flatMap((back) => {
        const value = reduce(byStep.get(back) ?? [], share);
        return value === undefined ? [] : { timestampMs: `${Math.round((endUs - back * stepUs) / 1000)}`, value };
      }),
    }));
  });
}
