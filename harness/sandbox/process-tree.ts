import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statfsSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';

const TMPFS = 0x01021994;

/** Empty for a process that has ended, and on systems other than Linux. */
function fromProc<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch {
    return [];
  }
}

const fieldsOf = (path: string, pattern: RegExp) =>
  fromProc(() => readFileSync(`/proc/${path}`, 'utf8').match(pattern) ?? []);

function childrenOf(pid: string): string[] {
  return fromProc(() => readdirSync(`/proc/${pid}/task`)).flatMap((task) =>
    fieldsOf(`${pid}/task/${task}/children`, /\d+/g),
  );
}

/** Tells a process from a later one with the same id. */
function startOf(pid: string): string | undefined {
  return fieldsOf(`${pid}/stat`, /.*\) (?:\S+ ){19}(\d+)/s)[1];
}

/** A process that leads its own group, with the descendants that it has been seen to have. */
export class ProcessTree {
  private readonly starts = new Map<string, string | undefined>();

  constructor(private readonly leader: number) {
    this.starts.set(`${leader}`, startOf(`${leader}`));
  }

  /** Its own memory, with the files in `scratch` but none that it maps from a disk. Only Linux tells; elsewhere this is 0. */
  memoryMb(scratch: readonly string[]): number {
    const members = this.members();
    const eachMb = (field: RegExp) => members.map((pid) => Number(fieldsOf(`${pid}/status`, field)[1] ?? 0) / 1024);
    // Shared memory may be those same files, and the same in each process.
    const sharedMb = Math.max(this.scratchMb(members, scratch), ...eachMb(/^RssShmem:\s*(\d+)/m));
    return eachMb(/^RssAnon:\s*(\d+)/m).reduce((sum, one) => sum + one, sharedMb);
  }

  /** What the files in these folders of its sandbox take, where they are in memory and not this machine's own. */
  private scratchMb(members: readonly string[], folders: readonly string[]): number {
    if (folders.length === 0) return 0;
    const deviceOf = (path: string) => fromProc(() => [statSync(path).dev]);
    const counted = new Set([...folders, tmpdir()].flatMap(deviceOf));
    let bytes = 0;
    for (const path of members.flatMap((pid) => folders.map((dir) => `/proc/${pid}/root${dir}`))) {
      const [device] = deviceOf(path);
      if (device === undefined || counted.has(device)) continue;
      counted.add(device);
      const [disk] = fromProc(() => [statfsSync(path)]);
      if (disk?.type === TMPFS) bytes += (disk.blocks - disk.bfree) * disk.bsize;
    }
    return bytes / 2 ** 20;
  }

  kill(): void {
    if (process.platform === 'win32') {
      spawnSync('taskkill', ['/pid', `${this.leader}`, '/t', '/f']);
      return;
    }
    // Members are named one by one too, since a process can leave its group.
    for (const pid of [-this.leader, ...this.members().map(Number)]) {
      try {
        process.kill(pid, 'SIGKILL');
      } catch {
        // It has already ended.
      }
    }
  }

  private members(): string[] {
    for (const [pid, start] of this.starts) {
      if (start === undefined || startOf(pid) !== start) this.starts.delete(pid);
      else for (const child of childrenOf(pid)) this.starts.set(child, startOf(child));
    }
    return [...this.starts.keys()];
  }
}
