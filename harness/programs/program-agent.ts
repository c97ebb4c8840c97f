import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { type Agent, AttemptFailure } from '../agents/agent.js';

export interface ProgramSpec {
  kind: 'program';
  command: string;
  env: string[];
}

export function programAgent({ command }: ProgramSpec): Agent {
  return ({ files, signal, patiently }) =>
    patiently(async () => {
      const cwd = mkdtempSync(join(tmpdir(), 'faultbed-'));
      for (const [name, bytes] of Object.entries(files)) writeFileSync(join(cwd, name), bytes);
      const ended = await execa(command, { shell: true, cwd, cancelSignal: signal, reject: false, stdin: 'ignore' });
      rmSync(cwd, { recursive: true, force: true });
      if (ended.failed) throw new AttemptFailure(ended.exitCode === 75 ? 'infrastructure' : 'crashed', ended.stderr);
      return ended.stdout;
    });
}
