import { expect, test } from 'vitest';
import { packCase } from '../../contract/evidence.js';
import { describeFields } from '../../contract/fields.js';
import { splitCause } from '../../contract/task.js';
import { HiddenTestbed, PublicTestbed } from '../../contract/testbed.js';
import { madeUpEvidence, writeMadeUpTestbed } from '../fixtures/made-up-testbed.js';
import { workspace } from '../fixtures/workspace.js';

const path = workspace();
const labels = writeMadeUpTestbed(path('bed'));

test('a stored case reads back as it was written', () => {
  const testbed = new PublicTestbed(path('bed'));
  const [{ case_id, component, fault }] = labels;
  const written = madeUpEvidence(case_id, component, fault);
  expect({ ...testbed.evidence(case_id) }).toEqual(written);
  expect(testbed.index.find((row) => row.case_id === case_id).sha256).toBe(packCase(written).sha256);
});

test('the public half holds only the validation labels', () => {
  const testbed = new PublicTestbed(path('bed', 'public'));
  expect(testbed.validationLabels().map(({ partition }) => partition)).toEqual(Array(6).fill('validation'));
  expect(new HiddenTestbed(testbed).labels()).toHaveLength(18);
});

test('every field has a meaning and a type', () => {
  const fields = Object.values(describeFields().files).flatMap(Object.entries);
  expect(fields.length).toBeGreaterThan(80);
  expect(fields.filter(([, { meaning, type }]) => !meaning || !type)).toEqual([]);
});

test('a slash in a component name is not taken for a fault', () => {
  expect(splitCause('api/hang', [{ id: 'hang' }])).toEqual({ component: 'api', fault: 'hang' });
  expect(splitCause('aws/lambda', [{ id: 'hang' }])).toEqual({ component: 'aws/lambda', fault: null });
});
