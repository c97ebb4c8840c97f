import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { filesOf } from '../../contract/evidence.js';
import { formatJson } from '../../contract/json-files.js';
import { packagePath } from '../../contract/package.js';
import { TimeShift } from '../../contract/time-shift.js';
import { newScratch, removeScratch } from '../../jobs/scratch.js';
import type { Briefing } from '../agents/agent.js';
import { FREE_FILES } from '../live/mail.js';

/** A fresh folder for one start of a program. The evidence is alone in `caseDir`; the other files lie beside it. */
export class AttemptFolder {
  readonly path: string;
  readonly caseDir: string;
  readonly transcript: string;
  readonly toolLog: string;

  /** One that is to be kept has no owner in its name, and so is never swept. */
  constructor(keep = false) {
    this.path = keep ? realpathSync(mkdtempSync(join(tmpdir(), 'faultbed-attempt-'))) : newScratch('faultbed-attempt');
    this.caseDir = join(this.path, 'case');
    mkdirSync(this.caseDir);
    this.transcript = join(this.path, 'transcript.jsonl');
    this.toolLog = join(this.path, 'tool-calls.jsonl');
  }

  /**
   * Writes the evidence and the MCP config, and returns the variables that tell a program of them. A case that is
   * served has been moved by `movedS`, and its server has written all but the task.
   */
  fill({ readFile, protocol, repeat, evidence }: Briefing, node: string, movedS?: number): Record<string, string> {
    const shift = movedS === undefined ? undefined : new TimeShift(evidence.task.window, movedS);
    const { prompt, live } = evidence.task;
    if (shift) writeFileSync(join(this.caseDir, 'task.json'), shift.applied(formatJson(evidence.task)));
    else
      for (const file of live?.once === false ? FREE_FILES : filesOf(evidence.task))
        writeFileSync(join(this.caseDir, file), readFile(file));
    const maxCalls = `${protocol.max_tool_calls}`;
    const args = [
      packagePath('bin', 'faultbed.js'),
      'mcp',
      this.caseDir,
      '--log',
      this.toolLog,
      '--max-tool-calls',
      maxCalls,
    ];
    const config = join(this.path, 'mcp.json');
    writeFileSync(config, formatJson({ mcpServers: { faultbed: { command: node, args } } }));
    return {
      FAULTBED_CASE_DIR: this.caseDir,
      FAULTBED_PROMPT: [shift?.applied(prompt) ?? prompt, ...(live?.once ? live.guide : [])].join('\n'),
      FAULTBED_MCP_CONFIG: config,
      FAULTBED_TRANSCRIPT: this.transcript,
      FAULTBED_TOOL_LOG: this.toolLog,
      FAULTBED_REPEAT: `${repeat}`,
      FAULTBED_TIMEOUT_S: `${protocol.timeout_s}`,
      FAULTBED_MAX_TOOL_CALLS: maxCalls,
    };
  }

  remove(): void {
    removeScratch(this.path);
  }
}
