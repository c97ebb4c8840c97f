import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { report } from '../../../api/report.js';
import { formatAt } from '../../fixtures/model-formats.js';
import { EVERY_PROVIDER, providerTrials } from '../../fixtures/providers.js';

const { at, labels, newOut, attemptAt, attemptWith, runWith, write } = providerTrials();
const { case_id } = labels.find(({ partition }) => partition === 'test');
const DEEP = `${'['.repeat(50_000)}${']'.repeat(50_000)}`;
const REMARK = '[nested over 100 levels deep]';

test('in a transcript it is cut, and the run can be reported', async () => {
  const file = write('deep.txt', `{"type": "tool", "name": "grep", "input": ${DEEP}, "output": ""}\n`);
  const out = newOut();
  const { result, transcript } = await attemptWith({ command: `cat ${file} > "$FAULTBED_TRANSCRIPT"; echo none`, out });
  expect([result.status, JSON.stringify(transcript)]).toEqual(['answered', expect.stringContaining(REMARK)]);
  expect(await report({ runs: [out], out: at('report'), reveal: true })).toMatchObject({ runs: 1 });
});

test.for(['citations', 'usage', 'other'])("in the %s of a command's answer it costs only that field", async (field) => {
  const file = write('answer.txt', `{"cause_id": "none", "${field}": ${DEEP}}`);
  expect((await attemptWith({ command: `cat ${file}` })).result.cause_id).toBe('none');
});

test.for([
  ['answers.jsonl', `{"case_id": "${case_id}", "cause_id": "none", "citations": ${DEEP}, "ranked": ${DEEP}}`],
  ['answers.csv', `case_id,cause_id,citations\n${case_id},none,${DEEP}`],
])('in %s it costs only that field', async ([name, text]) => {
  expect((await runWith({ answers: write(name, text), cases: [case_id] })).results).toMatchObject([
    { cause_id: 'none' },
  ]);
});

test('in the place of a cause in an answers file it is an invalid answer', async () => {
  const answers = write('cause.jsonl', `{"case_id": "${case_id}", "cause_id": ${DEEP}}`);
  expect((await runWith({ answers, cases: [case_id] })).summary.statuses).toEqual({ invalid: 1 });
});

test('in the place of a case in an answers file it is an error that names the line', async () => {
  const answers = write('case.jsonl', `{"case_id": ${DEEP}, "cause_id": "none"}`);
  await expect(runWith({ answers })).rejects.toThrow(/case\.jsonl:1: case_id/);
});

test("in a module's tool call it is a bad call", async () => {
  const body = `it.callTool('get_topology', { component: JSON.parse('${DEEP}') }); return 'none';`;
  const { result, transcript } = await attemptWith({
    agent: write('module/agent.mjs', `export default { diagnose(it) { ${body} } }`),
  });
  expect([result.cause_id, transcript]).toMatchObject(['none', [{ name: 'get_topology', is_error: true }]]);
});

test("in a testbed's contract it is an error that names the file", async () => {
  const contract = readFileSync(at('testbed/public/benchmark.json'), 'utf8');
  write('deep/benchmark.json', contract.replace('{', `{"note": ${DEEP},`));
  write('deep/index.jsonl', '');
  await expect(runWith({ testbed: at('deep'), agent: 'none' })).rejects.toThrow('benchmark.json: values are nested');
});

test.for(EVERY_PROVIDER)(
  "in a model's tool call at %s it is a bad call, and the model goes on",
  async (provider, context) => {
    const deepCall = (body) => ({
      write(response) {
        const step = { calls: [['get_topology', { component: 7654321 }]] };
        const reply = formatAt(response.req.url).reply(step, { model: 'model', ...body });
        response.writeHead(200, { 'content-type': 'application/json' });
        response.end(JSON.stringify(reply).replace('7654321', DEEP));
      },
    });
    const script = (body, n) => (n === 0 ? deepCall(body) : { calls: [['submit', { cause_id: 'none' }]] });
    const { result, transcript, retries } = await attemptAt(context, provider, script);
    expect([result.status, retries]).toEqual(['answered', []]);
    expect(transcript.find(({ name }) => name === 'get_topology').is_error).toBe(true);
  },
);
