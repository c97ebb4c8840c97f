import { beforeAll, expect, test } from 'vitest';
import { packagePath } from '../../contract/package.js';
import { workspace } from '../fixtures/workspace.js';
import { FIRST_RELEASE, goldenPath, readRows } from './digests.js';
import { surfaceOf } from './surface/surface.js';

const at = workspace();
const released = readRows(goldenPath('surface'));
const DEMAND = / is required$/;

let today;
beforeAll(async () => {
  today = await surfaceOf(packagePath(), at('.'));
}, 600_000);

/** Whether a demand is made of something new, such as a member of a new option, which no old program passes. */
function isUnderAnAddition(demand, facts) {
  const parent = demand.match(/^(.+)\.\w+ is required$/)?.[1];
  return parent !== undefined && !facts.some((fact) => fact.startsWith(parent));
}

function breaksOf([subject, facts]) {
  const now = today.get(subject);
  if (!now) return [`${subject}: missing`];
  const missing = facts.filter((fact) => !DEMAND.test(fact) && !now.has(fact));
  const demands = [...now].filter(
    (fact) => DEMAND.test(fact) && !facts.includes(fact) && !isUnderAnAddition(fact, facts),
  );
  return [
    ...missing.map((fact) => `${subject}: missing "${fact}"`),
    ...demands.map((fact) => `${subject}: now "${fact}"`),
  ];
}

const KINDS = ['export', 'type', 'command', 'environment', '--json', 'routes', 'MCP'];

test.each(KINDS)('what the first release had of this kind is still there: %s', (kind) => {
  const held = released.filter(([subject]) => subject.startsWith(`${kind} `));
  expect(held).not.toHaveLength(0);
  const advice = `The promise to the first release (${FIRST_RELEASE}) is broken: a program written against it may no longer work. Put back what is missing, and leave the golden file as it is`;
  expect(held.flatMap(breaksOf), advice).toEqual([]);
});

test('every released command that prints JSON has its keys held, by a run or else by its type', () => {
  const subjects = new Set(released.map(([subject]) => subject));
  const unrun = released
    .filter(([, facts]) => facts.includes('--json is a switch'))
    .map(([subject]) => subject.replace('command faultbed ', ''))
    .filter((name) => !subjects.has(`--json of ${name}`));
  // It takes containers and minutes. What it prints is the API's result.
  expect(unrun).toEqual(['fidelity']);
  expect(subjects).toContain('type Fidelity');
});
