import { randomBytes } from 'node:crypto';
import { IncompleteError, InputError } from '../../contract/errors.js';
import { lazyEvidence } from '../../contract/evidence.js';
import type { Difficulty, Label } from '../../contract/label.js';
import type { Result } from '../../contract/run.js';
import type { Task } from '../../contract/task.js';
import { unpackCase } from '../running/unpack-case.js';
import { rightCausesOf } from '../scoring/answer-key.js';
import { markAttempt } from '../scoring/marks.js';
import { toolListOf } from '../tools/tool-list.js';
import type { Ending, Opening } from './episode.js';
import { firstMessages } from './first-messages.js';
import { type Lane, Lanes } from './lanes.js';
import { argumentsOf, callSchema, checkRequest, finishSchema, resetSchema } from './requests.js';
import { type RewardRule, rewardOf } from './reward.js';
import type { Step } from './rollout.js';
import type { IncidentSource } from './source.js';

export interface EnvironmentSettings {
  rule: RewardRule;
  maxEpisodes: number;
  idleTimeoutS: number;
  workers: number;
}

/** There is no room for another episode until one ends. */
export class FullError extends IncompleteError {}

/** The episode has ended, or never was. */
export class GoneError extends InputError {}

interface Open {
  opening: Opening;
  lane: Lane;
  /** It stays on this thread, so nothing that answers a call can reach it. */
  label: Label;
  faults: Task['faults'];
  opened: Promise<void>;
  idle: NodeJS.Timeout;
  callsInFlight: number;
}

/** The open episodes of one source. The API, HTTP and MCP are all thin fronts of it. */
export class Environment {
  private readonly open = new Map<string, Open>();
  private readonly lanes: Lanes;
  private readonly nextOf = new Map<Difficulty | undefined, number>();
  private resetting = 0;
  private closed: Promise<unknown> | undefined;

  constructor(
    private readonly source: IncidentSource,
    private readonly settings: EnvironmentSettings,
  ) {
    this.lanes = new Lanes(settings.workers);
  }

  async reset(request: unknown): Promise<Opening> {
    const asked = checkRequest('reset', resetSchema, request);
    const { maxEpisodes } = this.settings;
    this.refuseIfClosed();
    if (this.open.size + this.resetting >= maxEpisodes)
      throw new FullError(`${maxEpisodes} episodes are open. Finish one first, or raise --max-episodes.`);
    const difficulty = asked.difficulty ?? undefined;
    this.resetting++;
    try {
      return await this.begin(asked.incident ?? this.next(difficulty), difficulty);
    } finally {
      this.resetting--;
    }
  }

  openingOf(id: string): Opening {
    return this.find(id).opening;
  }

  async call(id: string, request: unknown): Promise<Step> {
    const { name, arguments: given } = checkRequest('call', callSchema, request);
    const episode = this.find(id);
    episode.callsInFlight++;
    try {
      await episode.opened;
      return await episode.lane.send<Step>({ id, to: 'call', name, input: argumentsOf(given) });
    } finally {
      episode.callsInFlight--;
      if (this.open.has(id)) episode.idle.refresh();
    }
  }

  async finish(id: string, request: unknown): Promise<Ending> {
    const { answer } = checkRequest('finish', finishSchema, request);
    const episode = this.find(id);
    const { label, faults, lane, opened } = episode;
    // From here on no call is taken, so none can be made with the label in hand.
    this.open.delete(id);
    try {
      await opened;
      const result = await lane.send<Result>({ id, to: 'finish', lastWords: answer ?? '' });
      const marked = markAttempt(result, { rightCauses: rightCausesOf(label), faults });
      const { status, cause_id, error, usage } = result;
      const reward = rewardOf(marked, this.settings.rule);
      const tool_calls = usage?.tool_calls ?? 0;
      return { reward, right: marked.right, status, cause_id, ...(error && { error }), tool_calls, label };
    } finally {
      this.end(episode);
    }
  }

  async close(): Promise<void> {
    this.closed ??= Promise.all([this.lanes.close(), this.source.close()]);
    for (const episode of this.open.values()) this.end(episode);
    await this.closed;
  }

  private next(difficulty: Difficulty | undefined): number {
    const n = this.nextOf.get(difficulty) ?? 0;
    this.nextOf.set(difficulty, n + 1);
    return n;
  }

  private async begin(incident: number, difficulty: Difficulty | undefined): Promise<Opening> {
    const { packed, label } = await this.source.incident(incident, difficulty);
    const caseId = label.case_id;
    const { task } = lazyEvidence((await unpackCase(caseId, packed, { asRead: true })).read, caseId);
    this.refuseIfClosed();
    const { protocol, prompt } = this.source;
    const id = randomBytes(16).toString('hex');
    const opening = { id, incident, ...firstMessages(prompt, protocol), tools: toolListOf(task) };
    const lane = this.lanes.of(packed.sha256);
    lane.load++;
    // A reset does not wait behind the lane's calls. If this fails, the first call says so.
    const opened = lane.send<void>({ id, to: 'open', input: { ...packed, caseId, protocol } });
    opened.catch(() => {});
    const idle = this.idleTimer(id);
    this.open.set(id, { opening, lane, label, faults: task.faults, opened, idle, callsInFlight: 0 });
    return opening;
  }

  private idleTimer(id: string): NodeJS.Timeout {
    const endIfIdle = () => {
      const episode = this.open.get(id);
      if (episode?.callsInFlight === 0) this.end(episode);
    };
    return setTimeout(endIfIdle, 1000 * this.settings.idleTimeoutS).unref();
  }

  private find(id: string): Open {
    const episode = this.open.get(id);
    if (episode) return episode;
    throw new GoneError(
      `No such episode is open. One ends when it is finished, or has had no call for ${this.settings.idleTimeoutS} s.`,
    );
  }

  private end({ opening: { id }, lane, idle }: Open): void {
    this.open.delete(id);
    clearTimeout(idle);
    lane.load--;
    if (!this.closed) lane.send({ id, to: 'drop' }).catch(() => {});
  }

  private refuseIfClosed(): void {
    if (this.closed) throw new InputError('These episodes have been closed.');
  }
}
