import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../contract/errors.js';
import { type Evidence, readEvidenceFolder, readStoredEvidence, STORED_NAMES } from '../contract/evidence.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { MCP } from '../contract/options/running.js';
import { post } from '../harness/live/mail.js';
import { loggedTools } from '../harness/tools/logged-tools.js';
import { serveTools } from '../harness/tools/mcp-server.js';
import { chosenCaseDir } from './chosen-case.js';

export interface McpOptions extends OptionsOf<typeof MCP> {}

function evidenceAt({ path, case: caseId }: McpOptions): Evidence {
  if (existsSync(join(path, 'task.json'))) {
    return existsSync(join(path, STORED_NAMES['metrics.csv'])) ? readStoredEvidence(path) : readEvidenceFolder(path);
  }
  if (caseId === undefined)
    throw new InputError(`${path} is not a case's folder (it has no task.json). For a testbed, add --case ID.`);
  return readStoredEvidence(chosenCaseDir(path, caseId));
}

/** Serves one case's tools over standard input and output. */
export function mcp(options: McpOptions): void {
  const evidence = evidenceAt(options);
  if (evidence.task.live?.once === false) {
    serveTools(evidence.task, (name, input) => post(options.path, { name, input }));
    return;
  }
  // A log that cannot be written should fail now, and not at the first call.
  if (options.log) appendFileSync(options.log, '');
  serveTools(evidence.task, loggedTools(evidence, options.maxToolCalls, options.log));
}
