import { expect, test } from 'vitest';
import { readAnswer } from '../../../harness/agents/read-answer.js';

const ALLOWED = ['none', 'api/hang', 'db/slow-query', 'PetSite AWS::Lambda'];
const statusOf = (output) => {
  try {
    return readAnswer(output, ALLOWED).answer.cause_id;
  } catch (error) {
    return error.status;
  }
};

test.each([
  'api/hang',
  '  API/Hang \r\n\r\n',
  'api / hang',
  '"api/hang"',
  '“api/hang”',
  '`api/hang`',
  'Perhaps db/slow-query. No:\napi/hang',
  '```\napi/hang\n```',
  'So:\n```json\n{\n  "cause_id": "api/hang"\n}\n```\n',
  '```json {"cause_id": "api/hang"}```',
  'log line\n{\n  "cause_id": " API/hang",\n  "usage": {\n    "tool_calls": 1\n  }\n}',
  '{"cause_id": "api/hang", "explanation": "not `db/slow-query`", "confidence": null}',
])('case, spaces, quotes and a code fence are forgiven: %j', (output) => {
  expect(statusOf(output)).toBe('api/hang');
});

test.each([
  'api/hang or db/slow-query',
  'api/hang, db/slow-query',
  '```\napi/hang\ndb/slow-query\n```',
  '{"cause_id": ["api/hang", "db/slow-query"]}',
  '{"cause_id": "db/slow-query"} {"cause_id": "api/hang"}',
  "I don't know",
  'none of these',
  'null',
  '{"cause_id": null}',
  'The cause is api/hang',
  'api',
  'api/hang\nDone.',
])('anything but one allowed cause is invalid: %j', (output) => {
  expect(statusOf(output)).toBe('invalid');
});

test('no output is absent', () => {
  expect(statusOf(' \n')).toBe('absent');
});

test("a collected cause keeps its source's spelling", () => {
  expect(statusOf('petsite aws::lambda')).toBe('PetSite AWS::Lambda');
});

test('a ranking begins with the answer, and holds each allowed cause at most once', () => {
  const output = JSON.stringify({ cause_id: 'api/hang', ranked: ['NONE', 'made/up', 'api/hang', 'none'] });
  expect(readAnswer(output, ALLOWED).answer.ranked).toEqual(['api/hang', 'none']);
});

test('a malformed optional field costs only that field', () => {
  const output = JSON.stringify({ cause_id: 'none', confidence: 85, citations: ['a log'], explanation: 'Quiet.' });
  expect(readAnswer(output, ALLOWED)).toEqual({
    answer: { cause_id: 'none', explanation: 'Quiet.' },
    dropped: ['confidence', 'citations'],
  });
});
