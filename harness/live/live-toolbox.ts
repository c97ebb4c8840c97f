import { z } from 'zod';
import { InputError, unknownName } from '../../contract/errors.js';
import { type EvidenceFile, evidenceFile, PLATFORM_FILES } from '../../contract/evidence.js';
import { inTurn, MOST_ACTIONS } from '../../contract/live/actions.js';
import { changeNamed, checkAction, entityNamed } from '../../contract/live/check-action.js';
import { CALL_S, HORIZON_S, PROBE_S } from '../../contract/live/clock.js';
import type { LiveIncident } from '../../contract/live/incident.js';
import { describeCase } from '../tools/case-tools.js';
import { fitting, MAX_REPLY_CHARS } from '../tools/paging.js';
import { readersOf } from '../tools/tool-list.js';
import { checkArguments, Toolbox, type ToolEvent } from '../tools/toolbox.js';
import { ACT, clockLine, PROBE, WAIT } from './live-tools.js';

/** How a program's reading of a whole file appears in the transcript. No model is offered it. */
export const READ_FILE = 'read_file';
const PROBED = ['gateway', 'service', 'database', 'cache', 'queue', 'job'];
const ON_ONE_POD = ['deploy', 'config', 'flag'];
const uncheckedActions = z.strictObject({ actions: z.array(z.unknown()).min(1).max(MOST_ACTIONS) });

/** The tools over an incident that goes on. An action that is refused takes no time, and changes nothing. */
export class LiveToolbox extends Toolbox {
  private fetching: { file: string; bytes?: Uint8Array } | undefined;

  constructor(
    private readonly incident: LiveIncident,
    maxCalls: number,
  ) {
    super(incident.evidence(), maxCalls);
  }

  /** One evidence file as it now is, for the price of a call. */
  fetch(file: string): { event: ToolEvent; bytes: Uint8Array | undefined } {
    this.fetching = { file };
    const event = this.call(READ_FILE, { file });
    const { bytes } = this.fetching;
    this.fetching = undefined;
    return { event, bytes };
  }

  protected override read(name: string, input: unknown): string {
    const { incident } = this;
    if (name === describeCase.name) return super.read(name, input);
    const fromS = incident.nowS;
    const timed = (reply: string) => {
      incident.passUntil(fromS + CALL_S);
      this.evidence = incident.evidence();
      return `${reply}\n${clockLine(this.evidence.task.window.end, HORIZON_S - incident.nowS)}`;
    };
    try {
      return timed(this.answer(name, input));
    } catch (error) {
      // A reading tool's refusal can list what there now is.
      const hasRead = readersOf(this.evidence.task).some((tool) => tool.name === name);
      throw error instanceof InputError && hasRead ? new InputError(timed(error.message).replace('\n[', ' [')) : error;
    }
  }

  private answer(name: string, input: unknown): string {
    const { incident, fetching } = this;
    if (fetching) {
      const file = fetching.file as EvidenceFile;
      if (!PLATFORM_FILES.includes(file)) throw new InputError(unknownName('file', file, PLATFORM_FILES));
      fetching.bytes = evidenceFile(this.evidence, file);
      return `${fetching.bytes.length} bytes.`;
    }
    if (![ACT.name, WAIT.name, PROBE.name].includes(name)) return super.read(name, input);
    if (incident.nowS >= HORIZON_S) throw new InputError('Time is up, and nothing more can be done. Submit.');
    if (name === ACT.name) return this.act(checkArguments(uncheckedActions, input).actions);
    if (name === PROBE.name) return this.probe(checkArguments(PROBE.input, input));
    incident.passUntil(incident.nowS + checkArguments(WAIT.input, input).seconds);
    return 'Waited.';
  }

  private act(given: unknown[]): string {
    const { incident } = this;
    const { steps, endS } = inTurn(
      given.map((action, place) => checkAction(action, place, this.evidence)),
      incident.nowS,
    );
    const lines = steps.map((step) => {
      const what = [step.do, step.target, step.key, step.value].filter((part) => part !== undefined).join(' ');
      if (step.at_s >= HORIZON_S) return `Too late for: ${what}.`;
      const change = incident.take(step);
      return `Begun ${step.at_s} s after the report${change ? `, as change ${change}` : ''}: ${what}.`;
    });
    incident.passUntil(endS);
    return lines.join('\n') || 'Waited.';
  }

  private probe({ kind, target }: z.output<typeof PROBE.input>): string {
    const { incident, evidence } = this;
    if (incident.nowS + PROBE_S > HORIZON_S) throw new InputError(`A probe takes ${PROBE_S} s, and less is left.`);
    const named =
      kind === 'traces'
        ? ''
        : kind === 'canary'
          ? changeNamed(target, evidence)
          : entityNamed(target, PROBED, evidence);
    const change = kind === 'canary' && evidence.changes.find(({ id }) => id === named);
    if (change && !ON_ONE_POD.includes(change.kind))
      throw new InputError(`${named} is a ${change.kind} change, which cannot be taken back on one pod.`);
    const lines = incident.probe(kind, named);
    return lines.length > 0 ? fitting(lines, MAX_REPLY_CHARS / 2).join('\n') : 'It finished no work in that time.';
  }
}
