import { readFileSync, truncateSync } from 'node:fs';
import { expect } from 'vitest';
import { EXAMPLE_INCIDENT } from '../../fixtures/incident-files.js';
import { needs, testWith } from '../../fixtures/needs.js';
import { trialRuns } from '../../fixtures/trial-runs.js';

const { at, labels, runWith, attemptWith, write } = trialRuns();
const test = testWith(needs.bubblewrap());
const INCIDENT = readFileSync(EXAMPLE_INCIDENT, 'utf8');
const idIn = (partition) => labels.find((label) => label.partition === partition).case_id;

/** What an agent finds in a project of these files. */
async function seenIn(project, files) {
  for (const [name, text] of Object.entries(files)) write(`${project}/${name}`, text);
  const command = 'cd "$FAULTBED_AGENT_DIR" && find . -mindepth 1 | cut -c3-';
  return (await attemptWith({ command, agentDir: at(project) })).output.split('\n').filter(Boolean).sort();
}

test('incident files are left out, with the folders whose names and telemetry would tell the cause', async () => {
  const seen = await seenIn('suite', {
    'agent.py': '',
    'config.yaml': 'cause: unknown',
    'incident.yaml': INCIDENT,
    'incident.yaml~': INCIDENT,
    'incidents/pool-too-small/incident.yml': INCIDENT,
    'incidents/pool-too-small/checkout.log': '',
    'rcaeval/cart_cpu/1/inject_time.txt': '1',
    'tools/look.py': '',
    'tools/sample.yaml': INCIDENT,
  });
  expect(seen).toEqual(['agent.py', 'config.yaml', 'tools', 'tools/look.py']);
});

test("a table of causes for the run's own cases is left out, and one for other cases is shown", async () => {
  const seen = await seenIn('tables', {
    'verdicts.csv': `Case ID;Cause ID\n${labels.map(({ case_id }) => `${case_id};none\n`).join('')}`,
    'copy.jsonl': readFileSync(at('testbed/hidden/labels.jsonl')),
    'examples.csv': `case_id,cause_id\n${idIn('validation')},none\n`,
  });
  expect(seen).toEqual(['examples.csv']);
});

test('an incident file is not shown for being named or mounted, and the error says why', async () => {
  const incident = write('named/incident.yaml', INCIDENT);
  await expect(runWith({ command: 'true', mounts: [incident] })).rejects.toThrow('holds a label');
  const command = `sh ${write('named/agent.sh', 'cat "$1"')} ${incident}`;
  await expect(runWith({ command })).rejects.toThrow(`The sandbox leaves out ${incident}, which may hold labels`);
});

test('a folder of too many large files to mount one by one is shown without its labels', async () => {
  for (let i = 0; i < 250; i++) truncateSync(write(`bulky/data/${i}.bin`, ''), 5e6);
  write('bulky/data/incident.yaml', INCIDENT);
  write('bulky/data/load.py', '');
  const command = 'cd "$FAULTBED_AGENT_DIR/data"; cat incident.yaml; wc -c < 249.bin';
  expect((await attemptWith({ command, agentDir: at('bulky') })).output).toBe('5000000\n');
});
