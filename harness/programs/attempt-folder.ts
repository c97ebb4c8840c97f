import { lstatSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type TranscriptEvent, transcriptEventSchema } from '../../contract/attempt.js';
import { EVIDENCE_FILES } from '../../contract/evidence.js';
import { formatJson } from '../../contract/json-files.js';
import { packagePath } from '../../contract/package.js';
import type { Briefing } from '../agents/agent.js';

const LARGEST_TRANSCRIPT_BYTES = 32 * 1024 * 1024;

/** A fresh folder for one start of a program. The evidence is alone in `caseDir`; the other files lie beside it. */
export class AttemptFolder {
  readonly path = realpathSync(mkdtempSync(join(tmpdir(), 'faultbed-attempt-')));
  readonly caseDir = join(this.path, 'case');
  readonly transcript = join(this.path, 'transcript.jsonl');
  readonly toolLog = join(this.path, 'tool-calls.jsonl');

  /** Writes the evidence and the MCP config, and returns the variables that tell a program of them. */
  fill({ readFile, protocol, repeat, evidence }: Briefing, node: string): Record<string, string> {
    mkdirSync(this.caseDir);
    for (const file of EVIDENCE_FILES) writeFileSync(join(this.caseDir, file), readFile(file));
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
      FAULTBED_PROMPT: evidence.task.prompt,
      FAULTBED_MCP_CONFIG: config,
      FAULTBED_TRANSCRIPT: this.transcript,
      FAULTBED_TOOL_LOG: this.toolLog,
      FAULTBED_REPEAT: `${repeat}`,
      FAULTBED_TIMEOUT_S: `${protocol.timeout_s}`,
      FAULTBED_MAX_TOOL_CALLS: maxCalls,
    };
  }

  remove(): void {
    try {
      rmSync(this.path, { recursive: true, force: true });
    } catch {
      // An agent can leave a read-only folder. Some litter is better than losing its answer.
    }
  }
}

/** The events in a file that an agent could write to. What cannot be read becomes a note, and costs it nothing. */
export function readEvents(path: string): TranscriptEvent[] {
  const found = lstatSync(path, { throwIfNoEntry: false });
  if (!found) return [];
  // A link would be followed outside the sandbox, and a pipe would never end.
  if (!found.isFile() || found.size > LARGEST_TRANSCRIPT_BYTES) {
    return [
      {
        type: 'note',
        text: `A transcript was left out: it must be a file of at most ${LARGEST_TRANSCRIPT_BYTES} bytes.`,
      },
    ];
  }
  return readFileSync(path, 'utf8')
    .split('\n')
    .flatMap((line, i): TranscriptEvent[] => {
      try {
        return line.trim() ? [transcriptEventSchema.parse(JSON.parse(line))] : [];
      } catch {
        return [{ type: 'note', text: `Transcript line ${i + 1} is not a message, tool or note event:\n${line}` }];
      }
    });
}

/** Joins transcripts in order of time. An event with no time stays after the one before it. */
export function interleave(...transcripts: TranscriptEvent[][]): TranscriptEvent[] {
  const timed = transcripts.flatMap((events) => {
    let timeMs = 0;
    return events.map((event) => {
      timeMs = Math.max(timeMs, event.time ? Date.parse(event.time) : 0);
      return { event, timeMs };
    });
  });
  return timed.sort((a, b) => a.timeMs - b.timeMs).map(({ event }) => event);
}
