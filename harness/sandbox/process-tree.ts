import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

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

  /** Its own memory, without files that it maps. Only Linux tells; elsewhere this is 0. */
  memoryMb(): number {
    const kilobytes = this.members().map((pid) => Number(fieldsOf(`${pid}/status`, /^RssAnon:\s*(\d+)/m)[1] ?? 0));
    return kilobytes.reduce((sum, one) => sum + one, 0) / 1024;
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
