import { groupBy } from '../../../../contract/group-by.js';
import type { LogLine } from '../../../../contract/telemetry.js';
import type { Incident } from './incident.js';

/** A kind of warning or error about requests that became much more common during the incident. */
export interface Complaint {
  component: string;
  peer: string | undefined;
  example: string;
  /** Its extra lines for each bad request. */
  weight: number;
}

/** Chores that fail in the background are loud, but no user waits for them. */
function isAboutRequest({ level, trace_id, peer }: LogLine): boolean {
  return (level === 'warn' || level === 'error') && (trace_id !== undefined || peer !== undefined);
}

export function hearComplaints(logs: readonly LogLine[], incident: Incident): Complaint[] {
  const kinds = groupBy(
    logs.filter(isAboutRequest),
    ({ component, peer, message }) => `${component}\n${peer}\n${message.replace(/\d+/g, '')}`,
  );
  return [...kinds.values()].flatMap((lines) => {
    const calm = lines.filter(({ time }) => Date.parse(time) < incident.calmUntilMs);
    const late = lines.filter(({ time }) => Date.parse(time) >= incident.onsetMs);
    const extra = late.length - 2 * calm.length * incident.lengthRatio;
    const [{ component, peer, message } = lines[0]] = late.slice(late.length >> 1);
    return extra < 3 ? [] : { component, peer, example: message, weight: extra / Math.max(20, incident.badRequests) };
  });
}
