import { ANSWER_DELAY_S } from '../../contract/live/clock.js';
import type { Score } from '../../harness/scoring/score.js';
import { table } from '../terminal.js';
import { cells, count } from './figures.js';

const seconds = (value: number) => `${value.toFixed(0)} s`;
const tenths = (value: number) => value.toFixed(1);

export function liveText({ harm_avoided, resolved, live, overrides }: Score): string | undefined {
  if (!harm_avoided || !resolved || !live) return undefined;
  const { no_fault } = live;
  return [
    table([
      [`Live, on ${count(live.cases, 'case')} with a fault`, 'Estimate', 'Interval'],
      ['Harm avoided', ...cells(harm_avoided)],
      ['Resolved', ...cells(resolved)],
      ['Time to mitigate', ...cells(live.time_to_mitigate_s, seconds)],
      ['Harm to other journeys, in requests', ...cells(live.harm_to_other_journeys, tenths)],
      ['Needless actions', ...cells(live.needless_actions, tenths)],
      [`Acted, in ${count(no_fault.cases, 'case')} with no fault`, ...cells(no_fault.acted)],
      ['Harm added there, in requests', ...cells(no_fault.harm_added, tenths)],
    ]),
    ...(overrides.act_once
      ? [
          `The actions came with the answers, and began ${ANSWER_DELAY_S} s after the report. Only such runs compare with this one.`,
        ]
      : []),
    ...(live.left_out > 0
      ? [`Left out of these, since the remedy is not shown to resolve them: ${count(live.left_out, 'case')}.`]
      : []),
  ].join('\n');
}
