import type { Answer } from '../../../../contract/answer.js';
import { type Evidence, type EvidenceFile, lazyEvidence } from '../../../../contract/evidence.js';
import { type LiveAction, MOST_ACTIONS } from '../../../../contract/live/actions.js';
import { HORIZON_S } from '../../../../contract/live/clock.js';
import { secondsLeft } from '../../../live/live-tools.js';
import { FREE_FILES } from '../../../live/mail.js';
import { readToolLog } from '../../../tools/tool-log.js';
import type { ToolEvent } from '../../../tools/toolbox.js';
import { type Agent, actsLive } from '../../agent.js';

/** What a built-in agent can do in a live run. It pays for each call as any other does. */
export interface Shift {
  /** The evidence as it now is. Only these files, the task and the topology can be read. */
  look(...files: EvidenceFile[]): Promise<Evidence>;
  act(actions: LiveAction[]): Promise<void>;
  /** Whether another look would show anything new: not once time is up, nor where actions come with the answer. */
  readonly goesOn: boolean;
  /** For the oracle alone. */
  remedy(): Promise<LiveAction[]>;
}

export interface Responder {
  /** Raise it whenever what it does can change. */
  version: string;
  usesCatalog: boolean;
  /** It is told the remedy. */
  oracle?: true;
  respond(shift: Shift): Promise<Answer>;
}

export function respondingAgent({ respond }: Responder): Agent {
  return async (briefing) => {
    const { trail, evidence, readFile, protocol } = briefing;
    const live = actsLive(briefing);
    const planned: LiveAction[] = [];
    let leftS = HORIZON_S;
    const note = (event: ToolEvent) => {
      trail.transcript.push(event);
      trail.usage.tool_calls = readToolLog(trail.transcript).calls;
      if (event.is_error) throw new Error(event.output);
      leftS = secondsLeft(event.output) ?? leftS;
    };
    const shift: Shift = {
      async look(...files) {
        if (!live) return evidence;
        const fetched = new Map(FREE_FILES.map((file) => [file, readFile(file)]));
        for (const file of files) {
          const { event, bytes = new Uint8Array() } = await live.fetch(file);
          note(event);
          fetched.set(file, bytes);
        }
        return lazyEvidence((file) => fetched.get(file) ?? new Uint8Array(), evidence.task.case_id);
      },
      async act(actions) {
        if (!live) planned.push(...actions);
        else if (actions.length > 0 && leftS > 0)
          note(await live.call('act', { actions: actions.slice(0, MOST_ACTIONS) }));
      },
      get goesOn() {
        return live !== undefined && leftS > 0 && (trail.usage.tool_calls ?? 0) < protocol.max_tool_calls - 3;
      },
      remedy: async () => (await briefing.live?.remedy()) ?? [],
    };
    const answer = await respond(shift);
    return JSON.stringify({ ...answer, ...(!live && { actions: planned.slice(0, MOST_ACTIONS) }) });
  };
}
