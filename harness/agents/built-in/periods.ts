import type { Task } from '../../../contract/task.js';

/** A stretch that is surely healthy, and one in which a fault is surely at work. What lies between is left out. */
export interface Periods {
  calmUntilMs: number;
  onsetMs: number;
}

/** An alert is about its last minute. Before that, a slow onset may not show yet. */
const ALERTED_MS = 90_000;

export function periodsOf({ window, reported_at, objectives, alert }: Task): Periods {
  const startMs = Date.parse(window.start);
  const lengthMs = Date.parse(window.end) - startMs;
  const reportedMs = Date.parse(reported_at);
  // A collected case promises nothing about its onset, and may have only a few rows before the report.
  if (objectives.length === 0) return { calmUntilMs: reportedMs - (reportedMs - startMs) / 4, onsetMs: reportedMs };
  // No simulated fault begins in the window's first quarter, and users suffer for a while before they report it.
  const calmUntilMs = Math.min(startMs + lengthMs / 4, reportedMs);
  return { calmUntilMs, onsetMs: Math.max(calmUntilMs, reportedMs - (alert ? ALERTED_MS : lengthMs / 5)) };
}
