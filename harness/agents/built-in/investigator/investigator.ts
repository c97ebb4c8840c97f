import type { Answer } from '../../../../contract/answer.js';
import { sum } from '../../../../contract/averages.js';
import type { Evidence } from '../../../../contract/evidence.js';
import { METRIC_NAMES } from '../../../../contract/metrics.js';
import { NO_FAULT, splitCause } from '../../../../contract/task.js';
import { findBreaches, isAllClear } from '../breach.js';
import { answerFromRanking, type BuiltIn } from '../built-in.js';
import { medianAndQuartiles } from '../metric-ranking.js';
import { nameCauses } from '../name-causes.js';
import { scoreShifts, shiftsOf } from '../shifts.js';
import { byClues } from './by-clues.js';
import { explain } from './explain.js';
import { type Findings, gatherFindings } from './findings.js';
import { walkGraph } from './graph-walk.js';
import { frameIncident } from './incident.js';
import { onPlatform } from './on-platform.js';
import { weighCauses } from './weigh.js';

const ALL_CLEAR: Answer = {
  cause_id: NO_FAULT,
  confidence: 0.95,
  explanation: 'Every journey met its objective, so whatever else looks unusual did users no harm.',
};

/** Stands for the causes that were not thought of, so that a weak best fit gets a low confidence. */
const DOUBT = 0.02;

function byReadings({ task }: Evidence, findings: Findings): Answer | undefined {
  const hypotheses = weighCauses(task, findings);
  const [best] = hypotheses;
  if (!best || best.score === 0) return undefined;
  const weights = hypotheses.map(({ score }) => score ** 4);
  return {
    ...answerFromRanking(hypotheses.map(({ id }) => id)),
    confidence: best.score ** 4 / (sum(weights) + DOUBT),
    ...explain(best),
  };
}

function byGraph({ task, metrics }: Evidence, { topology, incident, trails }: Findings): Answer {
  const signals = scoreShifts(shiftsOf(metrics, incident, medianAndQuartiles));
  const answer = nameCauses(task, walkGraph(topology, signals, trails), signals);
  const { component } = splitCause(answer.cause_id, task.faults);
  const signal = signals.find((one) => one.component === component && one.score > 0);
  const trail = trails.find(({ callee }) => callee === component);
  const reasons = [
    signal && `The ${signal.metric} of ${component} moved, and what it calls does not account for all of that.`,
    trail && `Slow or failed requests lead to ${component}.`,
  ].filter(Boolean);
  return {
    ...answer,
    confidence: 0.15 * reasons.length,
    explanation: reasons.join(' ') || 'Nothing in the evidence points at a component, so this is a guess.',
    citations: [
      ...(signal ? [{ kind: 'metric' as const, component: signal.component, metric: signal.metric }] : []),
      ...(trail ? [{ kind: 'span' as const, trace_id: trail.trace_id, span_id: trail.span_id }] : []),
    ],
  };
}

/** Dates the breach, follows the bad requests down to where they went wrong, and names the fault from what shows there. */
export const investigator: BuiltIn = {
  version: '4',
  usesCatalog: true,
  diagnose(evidence) {
    const { task, metrics } = evidence;
    if (task.alert) return onPlatform(evidence);
    if (isAllClear(evidence)) return ALL_CLEAR;
    const breaches = findBreaches(task, metrics);
    const findings = gatherFindings(evidence, frameIncident(task, breaches ?? []));
    const knowsColumns = METRIC_NAMES.every((name) => metrics.columns.includes(name));
    if (knowsColumns) return byReadings(evidence, findings) ?? byGraph(evidence, findings);
    const walked = byGraph(evidence, findings);
    const others = (walked.ranked ?? []).flatMap((id) => splitCause(id, task.faults).component ?? []);
    return byClues(evidence, findings, others) ?? walked;
  },
};
