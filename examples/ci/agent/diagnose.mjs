// A stand-in for your agent. It counts telling log lines and, like a sampled model, now and then slips.
import { createHash } from 'node:crypto';

const SLIP_RATE = 0.01;
const FEWEST_LINES = 2;

/** A phrase, the fault that it suggests, and the field of the log line that names the component to blame. */
const CLUES = [
  ['shutting down', 'crash-loop', 'component'],
  ['getaddrinfo', 'dns-failure', 'component'],
  ['unhandled error', 'input-exception', 'component'],
  ['certificate has expired', 'expired-certificate', 'peer'],
  ['authentication failed', 'revoked-credential', 'component'],
];

export function likeliestCause(task, logs) {
  const [start, end] = [Date.parse(task.window.start), Date.parse(task.window.end)];
  const weights = new Map();
  for (const line of logs) {
    for (const [phrase, fault, blamed] of CLUES) {
      if (!line.message.includes(phrase)) continue;
      // No fault begins in the first quarter, so what is logged then is the service's usual noise.
      const usual = Date.parse(line.time) < start + (end - start) / 4;
      const cause = `${line[blamed]}/${fault}`;
      weights.set(cause, (weights.get(cause) ?? 0) + (usual ? -10 : 1));
    }
  }
  const likely = [...weights].filter(
    ([cause, weight]) => weight >= FEWEST_LINES && task.allowed_causes.includes(cause),
  );
  return likely.sort(([, a], [, b]) => b - a)[0]?.[0] ?? 'none';
}

export function sampled(cause, task, repeat, seed) {
  const draws = createHash('sha256').update(`${seed} ${task.case_id} ${repeat}`).digest();
  const slips = draws.readUInt32BE(0) / 2 ** 32 < SLIP_RATE;
  return slips ? task.allowed_causes[draws.readUInt32BE(4) % task.allowed_causes.length] : cause;
}
