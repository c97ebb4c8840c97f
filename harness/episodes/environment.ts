import { randomBytes } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { IncompleteError, InputError } from '../../contract/errors.js';
import { lazyEvidence } from '../../contract/evidence.js';
import type { Difficulty, Label } from '../../contract/label.js';
import { rightCausesOf } from '../../contract/label.js';
import type { Task } from '../../contract/task.js';
import { unpackCase } from '../running/unpack-case.js';
import { markAttempt } from '../scoring/marks.js';
import type { Ending, Opening } from './episode.js';
import { firstRequest } from './first-request.js';
import { Lanes } from './lanes.js';
import { LiveSeats } from './live-seats.js';
import { argumentsOf, callSchema, checkRequest, finishSchema, resetSchema } from './requests.js';
import { type RewardRule, rewardOf } from './reward.js';
import type { Seat, Step } from './rollout.js';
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
  seat: Seat;
  /** It stays on this thread, away from all that answers a call. */
  label: Label;
  faults: Task['faults'];
  idle: NodeJS.Timeout;
  callsInFlight: number;
}

/** The open episodes of one source. The API, HTTP and MCP are all thin fronts of it. */
export class Environment {
  private readonly open = new Map<string, Open>();
  private readonly stop = new AbortController();
  private readonly lanes: Lanes;
  private readonly live: LiveSeats | undefined;
  private readonly nextOf = new Map<Difficulty | undefined, number>();
  /** Episodes that are being reset or finished. They hold their places too. */
  private inPassage = 0;
  private closed: Promise<unknown> | undefined;

  constructor(
    private readonly source: IncidentSource,
    private readonly settings: EnvironmentSettings,
  ) {
    setMaxListeners(0, this.stop.signal);
    this.lanes = new Lanes(settings.workers);
    this.live = source.protocol.live ? new LiveSeats(source, this.stop.signal) : undefined;
  }

  async reset(request: unknown): Promise<Opening> {
    const asked = checkRequest('reset', resetSchema, request);
    const { maxEpisodes } = this.settings;
    this.stop.signal.throwIfAborted();
    if (this.open.size + this.inPassage >= maxEpisodes)
      throw new FullError(`${maxEpisodes} episodes are open. Finish one first, or raise --max-episodes.`);
    const difficulty = asked.difficulty ?? undefined;
    this.inPassage++;
    try {
      return await this.begin(asked.incident ?? this.next(difficulty), difficulty);
    } finally {
      this.inPassage--;
    }
  }

  /** Ends an episode with no reward. */
  drop(id: string): Promise<void> {
    return this.end(this.find(id));
  }

  openingOf(id: string): Opening {
    return this.find(id).opening;
  }

  async call(id: string, request: unknown): Promise<Step> {
    const { name, arguments: given } = checkRequest('call', callSchema, request);
    const episode = this.find(id);
    episode.callsInFlight++;
    try {
      return await episode.seat.call(name, argumentsOf(given));
    } finally {
      episode.callsInFlight--;
      if (this.open.has(id)) episode.idle.refresh();
    }
  }

  async finish(id: string, request: unknown): Promise<Ending> {
    const { answer } = checkRequest('finish', finishSchema, request);
    const episode = this.find(id);
    const { label, faults, seat } = episode;
    // From here on no call is taken, so none can be made with the label in hand.
    this.open.delete(id);
    this.inPassage++;
    try {
      const result = await seat.finish(answer ?? '');
      const marked = markAttempt(result, { rightCauses: rightCausesOf(label), faults });
      const { status, cause_id, error, usage, live } = result;
      const said = { status, cause_id, ...(error && { error }), tool_calls: usage?.tool_calls ?? 0 };
      return {
        reward: rewardOf(marked, this.settings.rule),
        right: marked.right,
        ...said,
        label,
        ...(live && { live }),
      };
    } finally {
      await this.end(episode);
      this.inPassage--;
    }
  }

  async close(): Promise<void> {
    this.stop.abort(new InputError('These episodes have been closed.'));
    const ending = [...this.open.values()].map((episode) => this.end(episode));
    this.closed ??= Promise.all([...ending, this.lanes.close(), this.source.close()]);
    await this.closed;
  }

  private next(difficulty: Difficulty | undefined): number {
    const n = this.nextOf.get(difficulty) ?? 0;
    this.nextOf.set(difficulty, n + 1);
    return n;
  }

  private async begin(n: number, difficulty: Difficulty | undefined): Promise<Opening> {
    const { live, source } = this;
    const { protocol, prompt } = source;
    const incident = await (live ?? source).incident(n, difficulty);
    const { packed, label } = incident;
    const caseId = label.case_id;
    const { task } = lazyEvidence((await unpackCase(caseId, packed, { asRead: true })).read, caseId);
    const seat = live ? await live.seat(incident) : this.lanes.seat({ ...packed, caseId, protocol });
    this.stop.signal.throwIfAborted();
    const id = randomBytes(16).toString('hex');
    const opening = { id, incident: n, ...firstRequest(task, prompt, protocol) };
    this.open.set(id, { opening, seat, label, faults: task.faults, idle: this.idleTimer(id), callsInFlight: 0 });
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

  private end({ opening, seat, idle }: Open): Promise<void> {
    this.open.delete(opening.id);
    clearTimeout(idle);
    return seat.leave();
  }
}
