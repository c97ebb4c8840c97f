import { parser } from '@prometheus-io/lezer-promql';
import { Unsupported } from '../api.js';

const OF_THE_DATE = /^(minute|hour|day_of_week|day_of_month|day_of_year|days_in_month|month|year)$/;

/** Prometheus holds the case at its own dates. This makes a query see the times that the agent does. */
export function movedQuery(query: string, movedS: number, nowS: number): string {
  const edits: [from: number, to: number, text: string][] = [];
  parser.parse(query).iterate({
    enter({ name, node, from, to }) {
      const metric = name === 'Identifier' ? query.slice(from, to) : '';
      if (metric.includes(':') || metric === 'ALERTS_FOR_STATE')
        throw new Unsupported(`recorded series, such as ${metric}`);
      const { firstChild: head, lastChild: last } = node;
      if (!head || !last) return;
      const called = name === 'FunctionCall' ? query.slice(head.from, head.to) : '';
      if (called === 'time' || called === 'timestamp') edits.push([from, from, '('], [to, to, ` + ${movedS})`]);
      if (OF_THE_DATE.test(called) && !last.firstChild)
        edits.push([last.from, last.to, `(vector(time() + ${movedS}))`]);
      const at = name === 'StepInvariantExpr' ? Number(query.slice(last.from, last.to)) : Number.NaN;
      if (Number.isFinite(at)) edits.push([last.from, last.to, `${Math.min(at, nowS) - movedS}`]);
    },
  });
  return edits
    .sort(([a], [b]) => b - a)
    .reduce((text, [from, to, put]) => text.slice(0, from) + put + text.slice(to), query);
}
