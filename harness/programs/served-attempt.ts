import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { IncompleteError } from '../../contract/errors.js';
import { packagePath } from '../../contract/package.js';
import { shellWord } from '../../contract/shell-word.js';
import { AttemptFailure, type Briefing } from '../agents/agent.js';
import { type HostedCase, hostCase } from '../serving/hosted-case.js';
import type { Installation } from '../serving/prometheus/installation.js';
import type { AttemptFolder } from './attempt-folder.js';
import type { Program } from './program.js';

const NO_RELAY = '--serve needs node or python3 in the image, to pass the APIs into the container.';

/** Docker Desktop shares no sockets with a container, but gives it the host's loopback by a name. */
const usesSockets = process.platform === 'linux';

export interface ServedAttempt extends HostedCase {
  /** The agent's command, after a relay if its sandbox has a loopback of its own. */
  command: string;
  env: Record<string, string>;
}

function withRelay({ command, node }: Program, folder: AttemptFolder, ports: number[]): string {
  const [script, pythonScript] = ['relay.mjs', 'relay.py'].map((file) => {
    copyFileSync(packagePath('harness', 'serving', file), join(folder.path, file));
    return shellWord(join(folder.path, file));
  });
  const args = [shellWord(usesSockets ? folder.path : 'host.docker.internal'), ...ports].join(' ');
  const relay = `{ ${shellWord(node)} ${script} ${args} || python3 ${pythonScript} ${args}; } 2>/dev/null`;
  return `{ ${relay} & } | read -r _ || { echo ${shellWord(NO_RELAY)} >&2; exit 127; }\n${command}`;
}

/** Serves an attempt's case, and writes its files at the times that the APIs have. */
export async function serveAttempt(
  installation: Installation,
  program: Program,
  folder: AttemptFolder,
  briefing: Briefing,
): Promise<ServedAttempt> {
  const { files, protocol, signal } = briefing;
  const { sandbox } = program.spec;
  const relayed = sandbox === 'docker' || (sandbox === 'bubblewrap' && !protocol.network);
  const attempt = {
    folder: folder.path,
    caseDir: folder.caseDir,
    toolLog: folder.toolLog,
    sockets: relayed && usesSockets,
    maxQueries: protocol.max_tool_calls,
  };
  const hosted = await hostCase({ files, installation, attempt }, signal).catch((error) => {
    throw error instanceof IncompleteError ? new AttemptFailure('infrastructure', error.message) : error;
  });
  const { kubeconfig, ...urls } = hosted.endpoints;
  const direct = ['127.0.0.1', process.env.no_proxy ?? process.env.NO_PROXY ?? []].flat().join();
  return {
    ...hosted,
    command: relayed ? withRelay(program, folder, hosted.ports) : program.command,
    env: {
      ...Object.fromEntries(Object.entries(urls).map(([name, url]) => [`${name.toUpperCase()}_URL`, url])),
      ...{ KUBECONFIG: kubeconfig, KUBECACHEDIR: join(folder.path, 'kube-cache'), NO_PROXY: direct, no_proxy: direct },
    },
  };
}
