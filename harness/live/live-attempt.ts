import type { Attempt } from '../../contract/attempt.js';
import { hasReport } from '../../contract/run.js';
import type { Agent, LiveLine } from '../agents/agent.js';
import { actionsIn } from '../agents/read-answer.js';
import { type Assignment, runAttempt } from '../running/run-attempt.js';
import { readToolLog } from '../tools/tool-log.js';
import { HostedIncident, IncidentLost } from './hosted-incident.js';

/** Makes an attempt at a case that goes on. However the agent ends, what it had done is scored. */
export async function runLiveAttempt(
  agent: Agent,
  assignment: Assignment,
  publicDir: string,
  signal: AbortSignal,
): Promise<Attempt> {
  const { caseId, protocol } = assignment;
  const incident = new HostedIncident({ publicDir, caseId, protocol }, signal);
  // The simulation's failure is not the agent's, whatever the agent makes of it.
  let trouble: unknown;
  const watched = <T>(work: Promise<T>) =>
    work.catch((error) => {
      trouble ??= error;
      throw error;
    });
  const live: LiveLine = {
    call: (name, input) => watched(incident.ask('call', name, input)),
    fetch: (file) => watched(incident.ask('fetch', file)),
    remedy: () => watched(incident.ask('remedy')),
  };
  try {
    await incident.begin();
    const attempt = await runAttempt(agent, { ...assignment, live }, signal);
    const { result, transcript, output } = attempt;
    try {
      if (trouble) throw trouble;
      if (result.status === 'infrastructure' && !hasReport(result)) return attempt;
      const given = protocol.act_once && actionsIn(readToolLog(transcript).submitted ?? output);
      for (const text of given ? await incident.ask('actOnce', given) : [])
        transcript.push({ type: 'note', text: `Not taken. ${text}` });
      return { ...attempt, result: { ...result, live: await incident.ask('finish') } };
    } catch (error) {
      if (!(error instanceof IncidentLost)) throw error;
      const { case_id, repeat, latency_ms, usage } = result;
      const gap = { status: 'infrastructure', cause_id: null, error: error.message } as const;
      return { ...attempt, result: { case_id, repeat, latency_ms, usage, ...gap } };
    }
  } finally {
    await incident.close();
  }
}
