import { expect, test } from 'vitest';
import { score } from '../../../api/score.js';
import { formatJson } from '../../../contract/json-files.js';
import { storeCaseFiles } from '../../../contract/testbed-writer.js';
import { checkCitation } from '../../../harness/scoring/citations.js';
import { writeMadeUpRun } from '../../fixtures/made-up-run.js';
import { madeUpEvidence, writeMadeUpTestbed } from '../../fixtures/made-up-testbed.js';
import { workspace } from '../../fixtures/workspace.js';

const at = workspace();
const evidence = madeUpEvidence('a', 'api', 'memory-leak');
const [web, api] = evidence.spans;
const record = {
  onset: '2026-01-01T00:01:00.000Z',
  changed: {
    metrics: [{ component: 'api', instance: 'api-0', metric: 'memory_mb', direction: 'up' }],
    logs: [{ component: 'web', pattern: 'slow request took # ms' }],
    spans: [
      { component: 'api', name: 'get', aspect: 'duration', direction: 'up' },
      { component: 'web', name: 'get', aspect: 'errors', direction: 'up' },
    ],
  },
};
const memory = { kind: 'metric', component: 'api', metric: 'memory_mb' };
const slow = { kind: 'log', component: 'web', contains: 'Slow request' };

test.each([
  ['a series that moved', memory, true, true],
  ['that series before the onset', { ...memory, to: '2026-01-01T00:00:30Z' }, true, false],
  ['that series outside the window', { ...memory, from: '2027-01-01T00:00:00Z' }, false, false],
  ['a series that did not move', { ...memory, component: 'web' }, true, false],
  ['an invented metric', { ...memory, metric: 'heap' }, false, false],
  ['an invented instance', { ...memory, instance: 'api-9' }, false, false],
  ['a line that the fault caused', slow, true, true],
  ['that line in another component', { ...slow, component: 'api' }, false, false],
  ['a span that slowed', { kind: 'span', trace_id: api.trace_id, span_id: api.span_id }, true, true],
  [
    'a good span of an operation that began to fail',
    { kind: 'span', trace_id: web.trace_id, span_id: web.span_id },
    true,
    false,
  ],
  ['a whole trace', { kind: 'span', trace_id: api.trace_id }, true, true],
  ['an invented trace', { kind: 'span', trace_id: 'feed' }, false, false],
  ['a change event', { kind: 'change', component: 'api', time: '2026-01-01T00:00:20Z' }, true, null],
  ['an invented change', { kind: 'change', component: 'api', time: '2026-01-01T00:00:50Z' }, false, null],
])('a citation of %s is checked against the evidence and the control', (_, citation, exists, changed) => {
  expect(checkCitation(citation, evidence, record)).toEqual({ exists, changed });
  expect(checkCitation(citation, evidence)).toEqual({ exists, changed: null });
});

test('text that matches mostly ordinary lines does not count as changed', () => {
  const chatter = { ...evidence.logs[0], message: 'served request' };
  const noisy = { ...evidence, logs: [...evidence.logs, chatter, chatter] };
  expect(checkCitation({ ...slow, contains: 'e' }, noisy, record)).toEqual({ exists: true, changed: false });
});

test('citations are scored beside the accuracy, each once, and never touch it', async () => {
  for (const { case_id, fault } of writeMadeUpTestbed(at('testbed'))) {
    const whole = { format_version: 1, case_id, proof: 'control', checks: [], scenario: {}, injection: [], ...record };
    if (fault) storeCaseFiles(at('testbed'), 'hidden', case_id, { 'record.json': formatJson(whole) });
  }
  const citations = [memory, memory, slow, { ...memory, component: 'web' }, { ...memory, metric: 'heap' }];
  const run = writeMadeUpRun(at('run'), at('testbed'), ({ cause_id }) => ({ cause_id, citations }));
  const [checked, skipped] = [await score({ run }), await score({ run, citations: false })];
  expect(checked.explanations.citations).toMatchObject({
    attempts: 12,
    citations: 48,
    exist: { estimate: 0.75 },
    changed_by_fault: { estimate: 0.5 },
  });
  expect(skipped).toEqual({ ...checked, explanations: { citations: null, judge: null } });
});
