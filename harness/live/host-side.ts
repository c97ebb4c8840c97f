import type { Protocol } from '../../contract/benchmark.js';
import { InputError } from '../../contract/errors.js';
import { inTurn, type LiveAction, MOST_ACTIONS, type Step } from '../../contract/live/actions.js';
import { changeNamed, checkAction } from '../../contract/live/check-action.js';
import { ANSWER_DELAY_S, HORIZON_S } from '../../contract/live/clock.js';
import type { LiveIncident } from '../../contract/live/incident.js';
import { outcomeOf } from '../../jobs/job.js';
import { LiveToolbox } from './live-toolbox.js';

export interface Opening {
  publicDir: string;
  caseId: string;
  protocol: Protocol;
}

/** What can be asked of the process that holds an incident. */
export class Desk {
  private readonly toolbox: LiveToolbox;

  constructor(
    private readonly incident: LiveIncident,
    maxCalls: number,
  ) {
    this.toolbox = new LiveToolbox(incident, maxCalls);
  }

  call(name: string, input: unknown) {
    return this.toolbox.call(name, input);
  }

  fetch(file: string) {
    return this.toolbox.fetch(file);
  }

  remedy() {
    return this.incident.remedy();
  }

  /** Takes the actions that came with an answer. Gives a sentence for each that is left out. */
  actOnce(given: unknown): string[] {
    if (!Array.isArray(given) || given.length > MOST_ACTIONS)
      return [`"actions" must be a list of at most ${MOST_ACTIONS}.`];
    const known = this.incident.evidence();
    const refusals: string[] = [];
    const actions = given.flatMap((action, place): LiveAction[] => {
      try {
        return [checkAction(action, place, known)];
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        refusals.push(error.message);
        return [];
      }
    });
    for (const step of inTurn(actions, ANSWER_DELAY_S).steps) if (step.at_s < HORIZON_S) this.incident.take(step);
    return refusals;
  }

  /** Takes stored steps again. */
  replay(steps: readonly Step[]): void {
    for (const [place, { at_s, ...action }] of steps.entries()) {
      const known = this.incident.evidence();
      if (action.do === 'canary') changeNamed(action.target, known);
      else checkAction(action, place, known);
      this.incident.take({ at_s, ...action });
    }
  }

  finish() {
    return this.incident.finish();
  }
}

export type Question = { open: Opening } | { ask: keyof Desk; args: unknown[] };

/** Answers the parent's questions in turn. The first opens the incident. */
export function answerParent(open: (opening: Opening) => Promise<LiveIncident>): void {
  let desk: Desk;
  async function answer(question: Question): Promise<unknown> {
    if ('ask' in question) return Reflect.apply(desk[question.ask], desk, question.args);
    desk = new Desk(await open(question.open), question.open.protocol.max_tool_calls);
    return null;
  }
  process.on('disconnect', () => process.exit());
  process.on('message', async (question: Question) =>
    process.send?.(await outcomeOf(() => answer(question)), () => {}),
  );
}
