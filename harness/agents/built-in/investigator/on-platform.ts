import type { Answer } from '../../../../contract/answer.js';
import { sum } from '../../../../contract/averages.js';
import type { Evidence } from '../../../../contract/evidence.js';
import { causeId, NO_FAULT } from '../../../../contract/task.js';
import { isAllClear } from '../breach.js';
import { answerFromRanking } from '../built-in.js';
import { nameCauses } from '../name-causes.js';
import { type Diagnosis, diagnosesOf } from '../platform/diagnosis.js';
import { followTraces } from '../trace-rule.js';

const BLIP: Answer = {
  cause_id: NO_FAULT,
  confidence: 0.9,
  explanation: 'But for half a minute the alerted journey met its objective, so the alert was a passing blip.',
};

/** Stands for the causes that no runbook found. */
const DOUBT = 0.02;

function account({ entity, fault, change, reactions, trail }: Diagnosis): Pick<Answer, 'explanation' | 'citations'> {
  const sentences = [
    `${entity} shows the signs of ${fault}.`,
    change && `It was changed at ${change.time}: "${change.summary}".`,
    ...reactions.map(
      (rule) => `That spoils the calls from ${rule.entity} to ${rule.peer}, which sets off its rule ${rule.behaviour}.`,
    ),
    trail && `The alerted journey's bad requests go wrong at ${trail.callee}.`,
  ];
  return {
    explanation: sentences.filter(Boolean).join(' '),
    citations: [
      ...(change ? [{ kind: 'change' as const, component: change.component, time: change.time }] : []),
      ...(trail ? [{ kind: 'span' as const, trace_id: trail.trace_id, span_id: trail.span_id }] : []),
    ],
  };
}

/** Goes from the alert, back through any standing reactions, to the cause that the runbooks find there. */
export function onPlatform(evidence: Evidence): Answer {
  if (isAllClear(evidence)) return BLIP;
  const diagnoses = diagnosesOf(evidence);
  const [best] = diagnoses;
  if (!best) {
    const explanation = 'No known fault shows, so this is a guess at where the bad requests go wrong.';
    return { ...nameCauses(evidence.task, followTraces(evidence).ranked, []), confidence: 0.05, explanation };
  }
  return {
    ...answerFromRanking(diagnoses.map(({ entity, fault }) => causeId(entity, fault))),
    confidence: best.score ** 4 / (sum(diagnoses.map(({ score }) => score ** 4)) + DOUBT),
    ...account(best),
  };
}
