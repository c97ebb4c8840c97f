import type { Evidence } from '../../../contract/evidence.js';
import { splitCause } from '../../../contract/task.js';
import { answerFromRanking, type BuiltIn, type Priors } from './built-in.js';

/** Sorts causes by fault and kind of component. Where the kind is not known, the component is its own kind. */
function classifier({ task, topology }: Evidence): (causeId: string) => string {
  const kinds = new Map(topology.components.map(({ name, kind }) => [name, kind]));
  return (causeId) => {
    const { component, fault } = splitCause(causeId, task.faults);
    if (component === null) return causeId;
    const kind = kinds.get(component) ?? 'unknown';
    return `${fault ?? 'any fault'} in ${kind === 'unknown' ? component : kind}`;
  };
}

function countOf(classes: readonly string[]): Priors {
  const counts: Priors = {};
  for (const name of classes) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

/** Answers what was most often the cause in validation. It reads no telemetry. */
export const frequency: BuiltIn = {
  version: '1',
  usesCatalog: false,
  study(testbed) {
    const labels = testbed.validationLabels();
    return countOf(labels.map(({ case_id, cause_id }) => classifier(testbed.evidence(case_id))(cause_id)));
  },
  diagnose(evidence, { priors }) {
    const classOf = classifier(evidence);
    const causes = evidence.task.allowed_causes.map((id) => ({ id, name: classOf(id) }));
    const sizes = countOf(causes.map(({ name }) => name));
    const chance = (name: string) => (priors[name] ?? 0) / (sizes[name] ?? 1);
    return answerFromRanking(causes.sort((a, b) => chance(b.name) - chance(a.name)).map(({ id }) => id));
  },
};
