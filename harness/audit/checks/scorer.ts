import { once } from 'node:events';
import { METHODOLOGY, METRIC } from '../../../contract/benchmark.js';
import type { Status } from '../../../contract/run.js';
import type { MarkedRun } from '../../scoring/marks.js';
import { accuracyOf } from '../../scoring/measure.js';
import { type Example, found, notApplicable, type Outcome, outcome } from '../findings.js';
import { type Pilot, pilotRun, scriptedCases } from '../pilot.js';
import type { CaseProfile } from '../profile/profile-case.js';
import type { Subject } from '../subject.js';

const SAMPLE = 3;
const SHORT_TIMEOUT_S = 0.05;

interface Known {
  name: string;
  reply(profile: CaseProfile): string | undefined;
  status: Status;
  right: boolean;
}

const wrongCause = ({ task, label }: CaseProfile) =>
  task.allowed_causes.find((id) => id !== label.cause_id && !label.accepted?.includes(id));

const RIGHT: Known = {
  name: 'a right',
  reply: ({ label }) => JSON.stringify({ cause_id: label.cause_id }),
  status: 'answered',
  right: true,
};
const WRONG: Known = {
  name: 'a wrong',
  reply: (it) => JSON.stringify({ cause_id: wrongCause(it) }),
  status: 'answered',
  right: false,
};
const INVALID: Known = { name: 'an invalid', reply: () => "I don't know", status: 'invalid', right: false };
const ABSENT: Known = { name: 'an absent', reply: () => undefined, status: 'absent', right: false };
const LATE: Known = { ...RIGHT, name: 'a late', status: 'timeout', right: false };

function surprises({ cases, testbed }: MarkedRun, script: Known[]): Example[] {
  const marks = cases.flatMap(({ label, attempts }) =>
    script.flatMap(({ name, status, right }, repeat) => {
      const attempt = attempts.find(({ result }) => result.repeat === repeat);
      if (attempt?.result.status === status && attempt.right === right) return [];
      const got = `${attempt?.result.status ?? 'a gap'} and scored ${Number(attempt?.right ?? 0)}`;
      return [{ caseId: label.case_id, detail: `${name} answer was ${got}, not ${status} and ${Number(right)}` }];
    }),
  );
  const expected = script.filter(({ right }) => right).length / script.length;
  const { estimate } = accuracyOf(cases, testbed.benchmark);
  const sound = estimate !== null && Math.abs(estimate - expected) < 1e-9;
  return sound ? marks : [...marks, { detail: `the run scored ${estimate}, not ${expected}` }];
}

export async function checkScorer(subject: Subject, pilot: Pilot): Promise<Outcome> {
  const { metric, methodology } = subject.testbed.benchmark;
  if (metric.name !== METRIC.name || metric.version > METRIC.version || methodology.version > METHODOLOGY.version) {
    const detail = `${metric.name} ${metric.version}, methodology ${methodology.version}`;
    return outcome(
      'Nothing was scored.',
      found('block', 'The contract asks for a scorer that this Faultbed lacks.', [{ detail }]),
    );
  }
  const all = scriptedCases(subject);
  if (all.length === 0) return notApplicable('No case has a settled label to score against.');
  const perform = async (cases: CaseProfile[], script: Known[]) => {
    const byId = new Map(cases.map((profile) => [profile.label.case_id, profile]));
    const late = script.includes(LATE);
    const run = await pilotRun(
      subject,
      {
        cases: [...byId.keys()],
        protocol: { repeats: script.length, timeout_s: late ? SHORT_TIMEOUT_S : undefined },
        async diagnose({ task }, { repeat, signal }) {
          if (late && !signal.aborted) await once(signal, 'abort');
          const profile = byId.get(task.case_id);
          return profile && script[repeat]?.reply(profile);
        },
      },
      pilot,
    );
    return surprises(run, script);
  };
  const sample = all.slice(0, SAMPLE);
  const script = [RIGHT, ...(sample.every(wrongCause) ? [WRONG] : []), INVALID, ABSENT];
  return outcome(
    `Scored known answers on ${sample.length} cases and an oracle on ${all.length}, through the harness.`,
    found('block', 'Known answers do not get their expected scores.', [
      ...(await perform(sample, script)),
      ...(await perform(sample.slice(0, 1), [LATE])),
    ]),
    found('block', 'An oracle does not score 100%.', await perform(all, [RIGHT])),
  );
}
