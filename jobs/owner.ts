import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { sha256 } from '../contract/digest.js';

export type OwnerState = 'alive' | 'dead' | 'elsewhere';

/** Names this process, as `<machine>-<pid>-<start>`, in characters fit for a file name or a container label. */
export function currentOwner(): string {
  return `${machine()}-${process.pid}-${startOf(process.pid)}`;
}

/** Whether the process that `currentOwner` named still runs. `elsewhere` means that this machine cannot tell. */
export function ownerState(owner: string): OwnerState {
  const [where, pid, start] = owner.split('-');
  if (where !== machine() || !(Number(pid) > 0)) return 'elsewhere';
  try {
    process.kill(Number(pid), 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ESRCH') return 'dead';
  }
  const startNow = startOf(Number(pid));
  return startNow === start || startNow === UNKNOWN_START ? 'alive' : 'dead';
}

export function ownerPid(owner: string): string {
  return owner.split('-')[1] ?? '?';
}

const UNKNOWN_START = '0';

/** Process ids mean something only on one host and, on Linux, in one namespace. */
function machine(): string {
  return sha256(`${hostname()} ${fromProc(() => readlinkSync('/proc/self/ns/pid'))}`).slice(0, 12);
}

/** Tells a process from a later one with the same id, and from its own unreaped remains. */
function startOf(pid: number): string {
  const stat = fromProc(() => readFileSync(`/proc/${pid}/stat`, 'utf8'));
  if (!stat) return UNKNOWN_START;
  const [state, ...fields] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (state === 'Z') return 'ended';
  const boot = fromProc(() => readFileSync('/proc/sys/kernel/random/boot_id', 'utf8'));
  return sha256(`${boot} ${fields[18]}`).slice(0, 12);
}

/** Only Linux has /proc; elsewhere the process id alone has to do. */
function fromProc(read: () => string): string {
  try {
    return read();
  } catch {
    return '';
  }
}
