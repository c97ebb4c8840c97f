import type { Citation } from '../../../contract/answer.js';
import type { Attempt, ToolEvent } from '../../../contract/attempt.js';
import type { EvidenceFile } from '../../../contract/evidence.js';
import type { RunRecord } from '../../../contract/run.js';
import type { Link } from '../../../contract/story.js';
import { READ_FILE } from '../../live/live-toolbox.js';
import { LIVE_TOOLS } from '../../live/live-tools.js';
import { describeCase, getTopology } from '../../tools/case-tools.js';
import { listMetrics } from '../../tools/metric-tools.js';
import { listSeries } from '../../tools/series-tools.js';
import { PLATFORM_READERS, SUBMIT } from '../../tools/tool-list.js';
import { APIS, queryReaches } from './api-queries.js';
import { Call } from './call.js';
import type { Sight } from './kinds.js';
import type { ToldCase } from './told-case.js';
import { DIGEST, replyShows } from './tool-replies.js';

export interface LinkSight extends Pick<Link, 'entity' | 'role'> {
  sight: Sight;
  /** Where it was shown by a call: the first such among the transcript's calls, from 1. */
  call?: number;
}

/** These say what there is, and nothing of how it fares. */
const LISTINGS = [describeCase, getTopology, listMetrics, listSeries, SUBMIT].map(({ name }) => name);
const OURS = [...[...PLATFORM_READERS, ...LIVE_TOOLS, SUBMIT].map(({ name }) => name), ...APIS];
const FILES: Record<Citation['kind'], EvidenceFile[]> = {
  metric: ['metrics.csv', 'series.om'],
  log: ['logs.jsonl'],
  span: ['traces.jsonl'],
  change: ['changes.jsonl'],
};

/** Whether the agent may have read a link's evidence in the files, which leaves no record of what it saw. */
function mayHaveRead({ agent, protocol }: RunRecord, events: ToolEvent[], { citations }: Link): boolean {
  if (agent.kind === 'model') return false;
  if (protocol.live && !protocol.act_once) {
    const fetched = events.flatMap(({ name, input, is_error }) =>
      name === READ_FILE && !is_error ? Object(input).file : [],
    );
    return citations.some(({ kind }) => FILES[kind].some((file) => fetched.includes(file)));
  }
  // Every program has the files. One that asks for evidence, and tells of no tool of its own, is taken at its calls.
  return events.some(({ name }) => !OURS.includes(name)) || events.every(({ name }) => LISTINGS.includes(name));
}

function holds(call: Call | undefined, citations: Citation[]): boolean {
  if (!call) return false;
  return citations.some((cited) => (APIS.includes(call.name) ? queryReaches : replyShows)(call, cited));
}

/** What an attempt had of each link of the chain. */
export function sightsOf(attempt: Attempt | undefined, run: RunRecord, told: ToldCase): LinkSight[] {
  const { transcript = [], input } = attempt ?? {};
  const events = transcript.filter((event) => event.type === 'tool');
  const callOf = (event: Pick<ToolEvent, 'name' | 'output'>) => new Call(event, told, 1000 * (input?.moved_s ?? 0));
  const calls = events.map((event) => (event.is_error || LISTINGS.includes(event.name) ? undefined : callOf(event)));
  const digests = transcript.flatMap((event) =>
    run.agent.scaffold === DIGEST && event.type === 'message' && event.role === 'user'
      ? callOf({ name: DIGEST, output: event.text })
      : [],
  );
  return told.story.chain.map((link): LinkSight => {
    const { entity, role, citations } = link;
    // One call lists every change, and most are harmless. So a change is the link only where no signal is cited.
    const signals = citations.filter(({ kind }) => kind !== 'change');
    const shows = (call: Call | undefined) => holds(call, signals.length > 0 ? signals : citations);
    const call = calls.findIndex(shows) + 1;
    if (call > 0) return { entity, role, sight: 'shown', call };
    if (digests.some(shows)) return { entity, role, sight: 'shown' };
    if (!attempt || mayHaveRead(run, events, link)) return { entity, role, sight: 'unknown' };
    const isNear = [...calls, ...digests].some((one) => one?.about.includes(entity) || holds(one, citations));
    return { entity, role, sight: isNear ? 'nearby' : 'unseen' };
  });
}
