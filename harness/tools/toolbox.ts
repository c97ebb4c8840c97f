import { z } from 'zod';
import type { ToolEvent } from '../../contract/attempt.js';
import { InputError, unknownName } from '../../contract/errors.js';
import type { Evidence } from '../../contract/evidence.js';
import { MOST_ACTIONS } from '../../contract/live/actions.js';
import { checkAction } from '../../contract/live/check-action.js';
import { cutDeep } from '../../contract/nesting.js';
import { matchCause } from '../agents/read-answer.js';
import { clip, page } from './paging.js';
import { readersOf, SUBMIT, SUBMIT_REPORT, toolListOf } from './tool-list.js';

export type { ToolEvent };

const RECORDED = 'Your answer is recorded. You can stop now.';
const uncheckedActions = z.object({ actions: z.array(z.unknown()).max(MOST_ACTIONS).optional() });
const WARN_AT_CALLS_LEFT = 5;

/** The one set of tools, over one case. The model agent, modules and MCP clients all call it. */
export class Toolbox {
  constructor(
    protected evidence: Evidence,
    private readonly maxCalls = Infinity,
    /** The calls made so far. Every call counts, but for a `submit` that is accepted. */
    public calls = 0,
  ) {}

  /** A bad call gets a reply that says what is wrong with it, and never throws. */
  call(name: string, input: unknown = {}): ToolEvent {
    const event = { type: 'tool', time: new Date().toISOString(), name, input: cutDeep(input) } as const;
    try {
      if (name === SUBMIT.name) return { ...event, output: this.submit(input) };
      if (this.calls >= this.maxCalls) throw new InputError(`Over the limit of ${this.maxCalls} tool calls.`);
      return { ...event, output: this.counted(this.read(name, input)) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { ...event, output: this.counted(clip(error.message)), is_error: true };
    }
  }

  protected read(name: string, input: unknown): string {
    const tool = readersOf(this.evidence.task).find((known) => known.name === name);
    if (!tool)
      throw new InputError(
        unknownName(
          'tool',
          name,
          toolListOf(this.evidence.task).map((known) => known.name),
        ),
      );
    const checked = checkArguments(tool.input, input);
    return page(tool.read(this.evidence, checked), Number(checked.offset));
  }

  private submit(input: unknown): string {
    const actions = this.evidence.task.live?.once ? checkArguments(uncheckedActions, input).actions : [];
    for (const [place, action] of (actions ?? []).entries()) checkAction(action, place, this.evidence);
    if (this.evidence.task.prose && checkArguments(SUBMIT_REPORT.input, input)) return RECORDED;
    const { cause_id } = checkArguments(SUBMIT.input, input);
    const allowed = this.evidence.task.allowed_causes;
    if (matchCause(cause_id, allowed)) return RECORDED;
    const nearby = allowed.filter((id) => id.split('/')[0] === cause_id.split('/')[0]);
    const choices =
      nearby.length > 0 ? `For that component they are: ${nearby.join(', ')}.` : 'describe_case lists them.';
    throw new InputError(`${JSON.stringify(cause_id)} is not an allowed cause. ${choices}`);
  }

  private counted(reply: string): string {
    const left = this.maxCalls - ++this.calls;
    return left >= 0 && left <= WARN_AT_CALLS_LEFT
      ? `${reply}\n[Tool calls left before you must submit: ${left}.]`
      : reply;
  }
}

export function checkArguments<S extends z.ZodObject>(schema: S, input: unknown): z.output<S> {
  if (typeof input !== 'object' || input === null) throw new InputError('The arguments must be a JSON object.');
  // Many models write null or "" for an argument that they mean to leave out.
  const given = Object.entries(input).filter(([, value]) => value !== null && value !== '');
  const parsed = schema.safeParse(Object.fromEntries(given));
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  throw new InputError(`${problems.join('; ')}. The arguments are: ${Object.keys(schema.shape).join(', ')}.`);
}
