import { beforeAll, expect, test } from 'vitest';
import { sha256 } from '../../../contract/digest.js';
import { checkShortcuts } from '../../../harness/audit/checks/shortcuts.js';
import { notEvidenceTrials } from '../../../harness/audit/shortcuts/not-evidence.js';
import { constantTrial, rulingOutTrial } from '../../../harness/audit/shortcuts/priors.js';
import { againstFloor } from '../../../harness/audit/shortcuts/significance.js';
import { said, spoiledSubjects } from './spoiled.js';

const { spoiled } = spoiledSubjects();
const SIZE = { perCategory: 15, validation: 6 };
const EVEN = { compute: 1, memory: 1, none: 1 };
const rank = ({ category }) => Object.keys(EVEN).indexOf(category);

let sound;
beforeAll(async () => {
  sound = await spoiled(undefined, SIZE);
});

/** Probes the sound testbed after changing what was read of each case. */
function probed(change, reorder = (cases) => cases) {
  const cases = structuredClone(sound.cases);
  cases.forEach(change);
  return checkShortcuts({ ...sound, cases: reorder(cases) });
}

test('no probe beats the floor of a sound testbed, and each is shown against it', () => {
  const { status, shortcuts } = checkShortcuts(sound);
  expect(status).toBe('passed');
  expect([...new Set(shortcuts.map(({ id }) => id))]).toEqual([
    ...['constant', 'frequency', 'ruling-out', 'case-ids', 'order', 'window-times', 'allowed-list'],
    ...['latest-change', 'log-phrase'],
  ]);
  for (const { floor } of shortcuts) expect(floor).toBeCloseTo(1 / 3);
});

test('ids and order that follow the label block', async () => {
  const numbered = (cases) => cases.map(({ label }, i) => Object.assign(label, { case_id: `case-${100 + i}` }));
  const findings = said(checkShortcuts(await spoiled(numbered, SIZE)));
  expect(findings).toMatch(/block: A learner on case ids/);
  expect(findings).toMatch(/block: A learner on order/);
});

test('an order that takes the categories in turn blocks', () => {
  const turn = ({ label }) => Number(label.family.split('-')[1]) * 3 + rank(label);
  expect(
    said(
      probed(
        () => {},
        (cases) => cases.sort((a, b) => turn(a) - turn(b)),
      ),
    ),
  ).toMatch(/^block: A learner on order/m);
});

test('report times that depend on the fault block, and only warn where they were collected', () => {
  const timed = ({ task, label }, i) => {
    task.reported_at = new Date(Date.parse(task.reported_at) + rank(label) * 5000 + i * 10).toISOString();
  };
  expect(said(probed(timed))).toMatch(/^block: A learner on window times/m);
  expect(probed((it, i) => timed(it, i) ?? Object.assign(it.label, { origin: 'collected' })).status).toBe('warned');
});

test('an allowed list that depends on the label blocks', () => {
  const marked = ({ task, label }) => task.allowed_causes.push(`spare-${task.allowed_causes.indexOf(label.cause_id)}`);
  expect(said(probed(marked))).toMatch(/block: A learner on the allowed list beats/);
});

test('an allowed list that begins with the answer blocks', () => {
  const first = ({ task, label }) =>
    task.allowed_causes.sort((a, b) => Number(b === label.cause_id) - Number(a === label.cause_id));
  expect(said(probed(first))).toMatch(/block: The best constant answer/);
});

test('one cause behind most cases blocks, as a constant and as a frequency answer', async () => {
  const same = (cases) =>
    cases.map(({ label }) =>
      Object.assign(label, {
        ...cases[0].label,
        case_id: label.case_id,
        family: label.family,
        partition: label.partition,
      }),
    );
  const many = said(checkShortcuts(await spoiled(same, { perCategory: 6, validation: 2 })));
  expect(many).toMatch(/block: The best constant answer/);
  expect(many).toMatch(/block: What was most often the cause/);
});

test('systems whose validation cases leave one cause for test block', () => {
  const systems = Array.from({ length: 20 }, (_, i) => `system-${i}`);
  const caseOf = (system, component) => ({
    system,
    label: {
      ...sound.cases[0].label,
      system,
      category: 'compute',
      family: system + component,
      cause_id: `${component}/cpu-throttling`,
    },
    task: { ...sound.cases[0].task, allowed_causes: ['web', 'api', 'store'].map((name) => `${name}/cpu-throttling`) },
  });
  const open = systems.flatMap((system) => [caseOf(system, 'web'), caseOf(system, 'api')]);
  const trial = rulingOutTrial(
    systems.map((system) => caseOf(system, 'store')),
    open,
    EVEN,
  );
  expect(againstFloor(trial, EVEN)).toMatchObject({ accuracy: 1, reads_evidence: false, beats_floor: true });
});

test('a cause that is always the latest change warns', async () => {
  const deployed = (cases) =>
    cases.map(({ label, evidence }) => {
      const change = { ...evidence.changes[0], component: label.component, kind: rank(label) ? 'deploy' : 'config' };
      return Object.assign(evidence, { changes: label.component ? [change] : [] });
    });
  expect(said(checkShortcuts(await spoiled(deployed, SIZE)))).toMatch(
    /^warn: Blaming the latest change beats the floor\. 100/,
  );
});

test('a log phrase that gives a fault away warns, and is quoted', async () => {
  const phrases = ['out of CPU time after 12 ms', 'heap grew by 40 MB', 'all is well'];
  const logged = (cases) =>
    cases.map(({ label, evidence }) =>
      Object.assign(evidence.logs[0], { component: label.component ?? 'web', message: phrases[rank(label)] }),
    );
  const check = checkShortcuts(await spoiled(logged, SIZE));
  expect(check.status).toBe('warned');
  expect(said(check)).toMatch(/One log phrase beats the floor[\s\S]*"heap grew by # MB" means memory-leak/);
});

test('a wide lead that could be luck warns, and does not block', () => {
  const few = sound.cases.filter(({ label }) => /^(compute-(6|9|12)|memory-(6|9|12))$/.test(label.family));
  const check = checkShortcuts({ ...sound, cases: few });
  expect(check.status).toBe('warned');
  expect(said(check)).toMatch(/The best constant answer is well above the floor.*50.0% against a floor of 14.3%/);
});

test('too few families are not probed, and the check says so', async () => {
  expect(checkShortcuts(await spoiled((cases) => cases.splice(1)))).toMatchObject({
    status: 'not-applicable',
    summary: expect.stringContaining('families'),
  });
});

test('luck blocks none of 100 sound testbeds', () => {
  const bounds = Array.from({ length: 100 }, (_, seed) => {
    const cases = sound.cases
      .map((profile) => {
        const case_id = sha256(seed + profile.label.case_id).slice(0, 16);
        const reported_at = new Date(Number.parseInt(sha256(case_id).slice(0, 8), 16)).toISOString();
        return { ...profile, label: { ...profile.label, case_id }, task: { ...profile.task, reported_at } };
      })
      .sort((a, b) => (a.label.case_id < b.label.case_id ? -1 : 1))
      .slice(0, 12 + (seed % 34));
    return [constantTrial(cases, EVEN), ...notEvidenceTrials(cases)].map((trial) => againstFloor(trial, EVEN));
  });
  expect(bounds.flat().filter(({ beats_floor }) => beats_floor)).toEqual([]);
  expect(bounds.flat().some(({ accuracy, floor }) => accuracy > floor + 0.15)).toBe(true);
});
