import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { z } from 'zod';
import { cutDeep } from '../../contract/nesting.js';
import type { Briefing, LiveLine } from '../agents/agent.js';
import type { ToolEvent } from '../tools/toolbox.js';
import { CALLS_FILE, POLL_MS, REPLIES_FILE, type Reply } from './mail.js';

const LONGEST_CALL_BYTES = 1 << 20;
/** Beyond the limit on calls: room for submissions, and for the refusal that tells of the limit. */
const SPARE_CALLS = 20;

const callSchema = z.object({
  id: z.union([z.string(), z.number()]).nullable().default(null),
  name: z.string().optional(),
  input: z.unknown().optional(),
  file: z.string().optional(),
});

/**
 * Answers the calls that a program adds to a file in its folder. Files reach into every sandbox, on every system. Both
 * are opened before the program starts and never again, so it cannot put a link in their place.
 */
export class Mailbox {
  readonly env: Record<string, string>;
  private readonly calls: number;
  private readonly replies: number;
  private readonly answering: Promise<void>;
  private open = true;

  constructor(
    folder: string,
    private readonly live: LiveLine,
    private readonly briefing: Briefing,
    /** Each call is added to these. */
    private readonly events: ToolEvent[],
  ) {
    this.env = { FAULTBED_CALLS: join(folder, CALLS_FILE), FAULTBED_REPLIES: join(folder, REPLIES_FILE) };
    this.calls = openSync(join(folder, CALLS_FILE), 'w+');
    this.replies = openSync(join(folder, REPLIES_FILE), 'a');
    this.answering = this.answerAll();
    // It is awaited on closing.
    this.answering.catch(() => {});
  }

  /** Answers the calls that were made, even by a program that did not wait. */
  async close(): Promise<void> {
    this.open = false;
    await this.answering.finally(() => [this.calls, this.replies].map(closeSync));
  }

  private async answerAll(): Promise<void> {
    const buffer = Buffer.alloc(LONGEST_CALL_BYTES);
    for (let position = 0, left = this.briefing.protocol.max_tool_calls + SPARE_CALLS; left > 0; ) {
      const size = readSync(this.calls, buffer, 0, buffer.length, position);
      const end = buffer.subarray(0, size).indexOf('\n') + 1 || (size === buffer.length ? size : 0);
      if (end === 0 && !this.open) return;
      if (end === 0) await setTimeout(POLL_MS);
      else {
        position += end;
        left--;
        writeFileSync(this.replies, `${JSON.stringify(await this.answer(buffer.toString('utf8', 0, end)))}\n`);
      }
    }
    this.briefing.giveUp();
  }

  private async answer(line: string): Promise<Reply> {
    let call: z.infer<typeof callSchema>;
    try {
      call = callSchema.parse(cutDeep(JSON.parse(line)));
    } catch {
      const output = `A call is one line of JSON, of at most ${LONGEST_CALL_BYTES} bytes: {"id", "name", "input"} or {"id", "file"}.`;
      return { id: null, output, is_error: true };
    }
    const { id, name = '', input, file } = call;
    const { event, bytes } =
      file === undefined ? { event: await this.live.call(name, input), bytes: undefined } : await this.live.fetch(file);
    this.events.push(event);
    return { id, output: bytes ? Buffer.from(bytes).toString() : event.output, is_error: event.is_error ?? false };
  }
}
