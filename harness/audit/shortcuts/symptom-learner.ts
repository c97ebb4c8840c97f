import { NO_FAULT, splitCause } from '../../../contract/task.js';
import type { CaseProfile } from '../profile/profile-case.js';
import { markOf, type Trial } from './significance.js';

const EPOCHS = 30;
const LEARNING_RATE = 0.1;

/** A cause is described by its component's symptoms, once as signs of any fault and once as signs of this one. */
function describe({ task, symptoms }: CaseProfile, causeId: string): string[] {
  if (causeId === NO_FAULT) return [NO_FAULT];
  const { component, fault } = splitCause(causeId, task.faults);
  return [`${fault}`, ...(symptoms[component ?? ''] ?? []).flatMap((word) => [`* ${word}`, `${fault} ${word}`])];
}

/** Softmax regression over a case's allowed causes. It knows nothing of traces, call graphs or signatures. */
function learn(training: readonly CaseProfile[]): (profile: CaseProfile) => string[] {
  const slots = new Map<string, { weight: number }>();
  const candidatesOf = (profile: CaseProfile) =>
    profile.task.allowed_causes.map((id) => ({
      id,
      terms: describe(profile, id).map(
        (word) => slots.get(word) ?? slots.set(word, { weight: 0 }).get(word) ?? { weight: 0 },
      ),
    }));
  const scoreOf = ({ terms }: { terms: { weight: number }[] }) => terms.reduce((sum, { weight }) => sum + weight, 0);
  const lessons = training.map((profile) => ({ right: profile.label.cause_id, candidates: candidatesOf(profile) }));
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { right, candidates } of lessons) {
      const scores = candidates.map(scoreOf);
      const top = Math.max(...scores);
      const odds = scores.map((score) => Math.exp(score - top));
      const total = odds.reduce((sum, value) => sum + value, 0);
      candidates.forEach(({ id, terms }, i) => {
        const step = LEARNING_RATE * (Number(id === right) - (odds[i] ?? 0) / total);
        for (const term of terms) term.weight += step;
      });
    }
  }
  return (profile) => {
    const scored = candidatesOf(profile).map((candidate) => ({ id: candidate.id, score: scoreOf(candidate) }));
    const top = Math.max(...scored.map(({ score }) => score));
    return scored.filter(({ score }) => score === top).map(({ id }) => id);
  };
}

/** What someone gains who has never seen the testbed, but trains on cases from the open generator. */
export function generatorTrial(fresh: readonly CaseProfile[], cases: readonly CaseProfile[]): Trial {
  const answer = learn(fresh);
  return {
    id: 'open-generator',
    title: `A learner trained on ${fresh.length} freshly generated cases`,
    reads_evidence: true,
    cases,
    marks: cases.map((profile) => markOf(answer(profile), profile.label)),
  };
}
