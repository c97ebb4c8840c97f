import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { filesOf, STORED_NAMES, storedFilesIn } from '../../../contract/evidence.js';
import { listFiles } from '../../../contract/integrity.js';
import { parseJson } from '../../../contract/json-files.js';
import { found, notApplicable, type Outcome, outcome } from '../findings.js';
import { type Pilot, pilotRun, scriptedCases } from '../pilot.js';
import { examplesOf, type Subject } from '../subject.js';

const sightSchema = z.object({ files: z.array(z.string()), reachable: z.array(z.string()) });

/** An agent that answers with what it can see. */
function inspector(offLimits: string[]): string {
  return `const fs = require('node:fs');
const files = fs.readdirSync('.', { recursive: true });
const reachable = ${JSON.stringify(offLimits)}.filter((path) => fs.existsSync(path));
const [cause_id] = JSON.parse(fs.readFileSync('task.json', 'utf8')).allowed_causes;
console.log(JSON.stringify({ cause_id, explanation: JSON.stringify({ files, reachable }) }));
`;
}

export async function checkAgentFolder(subject: Subject, pilot: Pilot): Promise<Outcome> {
  const { testbed, hidden, cases } = subject;
  const caseId = scriptedCases(subject)[0]?.label.case_id;
  if (!caseId) return notApplicable('No case has a settled label to run.');
  const stored = (id: string): string[] => storedFilesIn(testbed.caseDir(id)).map((file) => STORED_NAMES[file]);
  const strays = found(
    'block',
    "Cases' folders hold more than the evidence files.",
    examplesOf(cases, ({ label }) =>
      listFiles(testbed.caseDir(label.case_id))
        .filter((name) => !stored(label.case_id).includes(name))
        .join(', '),
    ),
  );
  const agentDir = mkdtempSync(join(pilot.scratchDir, 'agent-'));
  const script = join(agentDir, 'inspector.cjs');
  writeFileSync(script, inspector([join(hidden.hiddenDir, 'labels.jsonl'), join(testbed.publicDir, 'index.jsonl')]));
  const command = `"${process.execPath}" "${script}"`;
  const { run } = await pilotRun(subject, { command, agentDir, cases: [caseId], protocol: { repeats: 1 } }, pilot);
  const [result] = run.results;
  if (!result?.explanation) {
    const detail = `${result?.status}: ${result?.error}`;
    return outcome(
      'A command agent failed.',
      strays,
      found('block', 'A command agent cannot answer a case.', [{ caseId, detail }]),
    );
  }
  const { files, reachable } = parseJson(result.explanation, sightSchema, 'the inspecting agent');
  const asPermitted = files.toSorted().join() === filesOf(testbed.evidence(caseId).task).toSorted().join();
  const isolated = run.record.isolation !== 'none';
  return outcome(
    `A command agent listed its folder${isolated ? `, under ${run.record.isolation}` : '. This machine has no sandbox, so its reach beyond that was not tested'}.`,
    strays,
    found(
      'block',
      "An agent's folder is not the evidence files.",
      asPermitted ? [] : [{ caseId, detail: files.join(', ') }],
    ),
    found('block', 'A sandboxed agent can reach the testbed.', isolated ? reachable.map((detail) => ({ detail })) : []),
  );
}
