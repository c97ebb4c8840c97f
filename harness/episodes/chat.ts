import type { Attempt, TranscriptEvent } from '../../contract/attempt.js';
import { READ_FILE } from '../live/live-toolbox.js';
import { readToolLog } from '../tools/tool-log.js';
import type { Opening } from './episode.js';

interface ChatMessage {
  role: 'system' | 'user' | 'assistant' | 'tool';
  content: string;
  tool_calls?: { id: string; type: 'function'; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}

const isTurn = (event: TranscriptEvent) =>
  event.type === 'tool' || (event.type === 'message' && event.role === 'assistant');

/** In a live run, a program's reading of a whole file is recorded without the file. */
const isFetch = (event: TranscriptEvent) => event.type === 'tool' && event.name === READ_FILE;

/** Whether the attempt shows how it came to its answer. One that read the files itself would teach only to guess. */
export const showsItsWork = ({ transcript, result }: Attempt) =>
  transcript.some(isTurn) && !(result.live && transcript.some(isFetch));

/** A run takes calls after an answer, and marks the last answer. An episode ends at the first, so would pay otherwise. */
export const goesOnAfterAnswer = ({ transcript }: Attempt) =>
  readToolLog(transcript.filter(({ type }) => type === 'tool').slice(0, -1)).submitted !== undefined;

/**
 * An attempt in the Chat Completions form. A transcript does not say which calls were made together, so each has a
 * turn of its own. Where it records no prompt, it gets that of the tool loop.
 */
export function chatOf({ transcript, output }: Attempt, opening: Pick<Opening, 'system' | 'prompt' | 'tools'>) {
  const messages: ChatMessage[] = [];
  const has = (role: string) => transcript.some((event) => event.type === 'message' && event.role === role);
  for (const [i, event] of transcript.entries()) {
    if (event.type === 'message') messages.push({ role: event.role, content: event.text });
    if (event.type !== 'tool') continue;
    const id = `call_${i}`;
    const said = messages.at(-1)?.role === 'assistant' ? messages.pop() : undefined;
    const called = { name: event.name, arguments: JSON.stringify(event.input ?? {}) };
    messages.push(
      { role: 'assistant', content: said?.content ?? '', tool_calls: [{ id, type: 'function', function: called }] },
      { role: 'tool', content: event.output, tool_call_id: id },
    );
  }
  if (!has('system') && !has('user')) messages.unshift({ role: 'system', content: opening.system });
  if (!has('user'))
    messages.splice(Number(messages[0]?.role === 'system'), 0, { role: 'user', content: opening.prompt });
  const unsaid = !readToolLog(transcript).submitted && messages.at(-1)?.content.trim() !== output.trim();
  if (unsaid && output.trim() !== '') messages.push({ role: 'assistant', content: output.trim() });
  const usesOurs = transcript.some(
    (event) => event.type === 'tool' && opening.tools.some(({ name }) => name === event.name),
  );
  const tools = (usesOurs ? opening.tools : []).map(({ name, description, inputSchema: parameters }) => ({
    type: 'function',
    function: { name, description, parameters },
  }));
  return { messages, tools };
}
