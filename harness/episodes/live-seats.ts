import { LRUCache } from 'lru-cache';
import type { Protocol } from '../../contract/benchmark.js';
import { IncompleteError } from '../../contract/errors.js';
import type { Difficulty } from '../../contract/label.js';
import { HostedIncident } from '../live/hosted-incident.js';
import { unpackCase } from '../running/unpack-case.js';
import { Rollout, type Seat } from './rollout.js';
import { INCIDENT_NUMBERS, type Incident, type IncidentSource } from './source.js';

const MOST_DRAWS = 16;
const REMEMBERED_CASES = 65_536;

/** The incident's process, brought to the report. */
function hosted({ label, inTestbed }: Incident, protocol: Protocol, signal: AbortSignal): Promise<HostedIncident> {
  return inTestbed(async (publicDir) => {
    const host = new HostedIncident({ publicDir, caseId: label.case_id, protocol }, signal);
    try {
      await host.begin();
      return host;
    } catch (error) {
      await host.close();
      throw error;
    }
  });
}

/** Rollouts whose incidents go on, each in a process of its own, as in a live run. */
export class LiveSeats {
  private readonly verdicts = new LRUCache<string, Promise<boolean>>({ max: REMEMBERED_CASES });

  constructor(
    private readonly source: IncidentSource,
    private readonly signal: AbortSignal,
  ) {}

  /** A fault whose remedy was not shown to work has no `harm_avoided`, so another incident takes its number. */
  async incident(n: number, difficulty?: Difficulty): Promise<Incident> {
    for (let draw = 0; draw < MOST_DRAWS; draw++) {
      const incident = await this.source.incident(n + draw * INCIDENT_NUMBERS, difficulty);
      if (incident.label.component === null || (await this.isLive(incident))) return incident;
    }
    throw new IncompleteError(`None of ${MOST_DRAWS} draws for incident ${n} has a remedy that an agent could apply.`);
  }

  async seat(incident: Incident): Promise<Seat> {
    const { protocol } = this.source;
    const caseId = incident.label.case_id;
    const unpacked = await unpackCase(caseId, incident.packed, { asRead: true });
    const host = await hosted(incident, protocol, this.signal);
    const rollout = new Rollout({ ...incident.packed, caseId, protocol }, unpacked, (name, input) =>
      host.ask('call', name, input),
    );
    return {
      call: (name, input) => rollout.call(name, input),
      finish: async (lastWords) => ({ ...(await rollout.finish(lastWords)), live: await host.ask('finish') }),
      leave: () => host.close(),
    };
  }

  private isLive(incident: Incident): Promise<boolean> {
    const { sha256 } = incident.packed;
    const verdict = this.verdicts.get(sha256) ?? this.tryDoingNothing(incident);
    this.verdicts.set(sha256, verdict);
    verdict.catch(() => this.verdicts.delete(sha256));
    return verdict;
  }

  /** This also stores the two runs that every rollout of the incident is measured against. */
  private async tryDoingNothing(incident: Incident): Promise<boolean> {
    // Nobody looks, so it need keep no traces.
    const host = await hosted(incident, { ...this.source.protocol, act_once: true }, this.signal);
    try {
      return (await host.ask('finish')).harm_avoided !== null;
    } finally {
      await host.close();
    }
  }
}
