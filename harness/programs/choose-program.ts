import { existsSync, statSync } from 'node:fs';
import { dirname, parse, resolve } from 'node:path';
import { digestOf } from '../../contract/digest.js';
import { InputError } from '../../contract/errors.js';
import type { PROGRAM_AGENT } from '../../contract/options/agent.js';
import type { OptionsOf } from '../../contract/options/declaration.js';
import type { RUN } from '../../contract/options/running.js';
import type { Supervision } from '../../contract/progress.js';
import type { ChosenAgent, RunContext } from '../agents/chosen-agent.js';
import { redactor } from '../running/redact.js';
import { isLabelSource } from '../sandbox/label-files.js';
import { isWithin, realPath } from '../sandbox/paths.js';
import { liesInPrivate } from '../sandbox/private-folders.js';
import { isFile } from '../sandbox/toolchains.js';
import { digestFiles, isInstalled, projectOf } from './agent-files.js';
import { chooseSandbox } from './choose-sandbox.js';
import { anchorFiles, runsPythonModule } from './command-line.js';
import { describeModule } from './describe-module.js';
import type { ProgramSpec } from './program.js';

export interface ProgramChoice
  extends OptionsOf<typeof PROGRAM_AGENT>,
    Pick<OptionsOf<typeof RUN>, 'command' | 'keepGoing'>,
    Supervision {}

const LONGEST_NAME = 60;

function checkedPath(flag: string, path: string): string {
  if (!existsSync(path)) throw new InputError(`${flag}: there is no ${path}.`);
  if (liesInPrivate(realPath(path))) {
    throw new InputError(`${flag}: ${path} is part of a testbed, a run or a Git history, which no agent may see.`);
  }
  if (isFile(path) && isLabelSource(path))
    throw new InputError(`${flag}: ${path} holds a label, which no agent may see.`);
  return resolve(path);
}

function checkedVariable(name: string): string {
  if (/^[A-Za-z_]\w*$/.test(name)) return name;
  throw new InputError('--env takes only the name of a variable, so that its value is never saved. Export it first.');
}

/** The agent's code, and the command with its files anchored there. */
function locate({ command = '', agentDir }: ProgramChoice, module: string | undefined) {
  if (module !== undefined && !isFile(module)) throw new InputError(`--agent: there is no file ${module}.`);
  if (module !== undefined && !/\.[cm]?[jt]s$/.test(module)) {
    throw new InputError(
      `--agent: ${module} is not a JavaScript or TypeScript module. Run other programs with --command.`,
    );
  }
  if (module === undefined && command.trim() === '') throw new InputError('--command is empty.');
  const given = agentDir && realPath(checkedPath('--agent-dir', agentDir));
  if (given && !statSync(given).isDirectory()) throw new InputError(`--agent-dir: ${agentDir} is not a folder.`);
  const anchored = module
    ? { command, files: [realPath(checkedPath('--agent', module))] }
    : anchorFiles(command, [given ?? [], process.cwd()].flat());
  const own = anchored.files.filter((file) => !isInstalled(file) && !liesInPrivate(realPath(file)));
  const start = own[0] ? dirname(realPath(own[0])) : runsPythonModule(command) && process.cwd();
  const dir = given || (start ? projectOf(start) : undefined);
  const base = dir ?? (start || process.cwd());
  const files = digestFiles(base, own, dir ? { dir, given: Boolean(given) } : undefined);
  return { command: anchored.command, own, dir, base, files };
}

/** `module` is the path of a module agent; without one, the agent is `choice.command`. */
export async function chooseProgram(choice: ProgramChoice, context: RunContext, module?: string): Promise<ChosenAgent> {
  const { command, own, dir, base, files } = locate(choice, module);
  const mounts = (choice.mounts ?? []).map((path) => checkedPath('--mount', path));
  const spec: ProgramSpec = {
    kind: 'program',
    command,
    module: module && own[0],
    base,
    files,
    shown: [dir ?? [], own.filter((file) => !dir || !isWithin(file, dir)), mounts].flat(),
    hidden: context.hidden.map((path) => resolve(path)),
    caseIds: [...context.caseIds],
    env: (choice.env ?? []).map(checkedVariable),
    keep: choice.keep ?? false,
    keepGoing: choice.keepGoing ?? false,
    ...(choice.serve && { serve: true }),
    ...(await chooseSandbox(choice, context.protocol)),
  };
  if (spec.serve && spec.image && !context.protocol.network && process.platform !== 'linux')
    throw new InputError('--serve with --no-network in a container needs Linux, where a socket can be shared with it.');
  const typed = choice.command && redactor(spec.env, command)(choice.command);
  const described = module
    ? { kind: 'module' as const, ...(await describeModule(spec, parse(module).name, context.protocol, choice)) }
    : { kind: 'command' as const, name: (typed ?? '').replace(/\s+/g, ' ').slice(0, LONGEST_NAME) };
  const settings = {
    command: typed ?? null,
    module: module ? parse(module).base : null,
    image: spec.image ?? null,
    env: spec.env,
    ...(spec.serve && { serve: true }),
  };
  return {
    spec,
    agent: { ...described, sha256: digestOf(files), settings },
    agent_files: files,
    isolation: spec.sandbox,
  };
}
