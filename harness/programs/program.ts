import { delimiter, join } from 'node:path';
import { InputError } from '../../contract/errors.js';
import { packagePath } from '../../contract/package.js';
import { shellWord } from '../../contract/shell-word.js';
import { bubblewrap, SYSTEM_PATHS } from '../sandbox/bubblewrap.js';
import { noSandbox } from '../sandbox/no-sandbox.js';
import { isShared } from '../sandbox/paths.js';
import { basicVariables, type Sandbox, type SandboxKind } from '../sandbox/sandbox.js';
import { editableProjects, faultbedRuntime, installationsOf, isFile, searchPath } from '../sandbox/toolchains.js';
import { type View, viewOf } from '../sandbox/view.js';
import { findPrometheus, type Installation } from '../serving/prometheus/installation.js';
import { fileDigest } from './agent-files.js';
import { runsPythonModule, wordsOf } from './command-line.js';

/** A command or module agent. It names variables and files, and holds the content of neither. */
export interface ProgramSpec {
  kind: 'program';
  command: string;
  module: string | undefined;
  /** The agent's folder, and the digests of its files by their paths from there. */
  base: string;
  files: Record<string, string>;
  shown: string[];
  hidden: string[];
  caseIds: string[];
  env: string[];
  sandbox: SandboxKind;
  image?: string;
  keep: boolean;
  keepGoing: boolean;
  serve?: boolean;
}

/** A spec made ready on the machine that runs it. */
export interface Program {
  spec: ProgramSpec;
  command: string;
  node: string;
  env: Record<string, string>;
  view: View | undefined;
  sandbox: Sandbox;
  /** Where its cases are to be served. */
  prometheus: Installation | undefined;
}

/** Scripts start these without the command naming them. */
const USUAL_INTERPRETERS = ['python3', 'python', 'node', process.execPath];

export async function prepareProgram(spec: ProgramSpec): Promise<Program> {
  checkFiles(spec);
  const node = spec.image ? 'node' : process.execPath;
  const host = packagePath('dist', 'harness', 'programs', 'module-host.js');
  const command = spec.module ? [node, host, spec.module].map(shellWord).join(' ') : spec.command;
  const program = {
    spec,
    command,
    node,
    env: variablesOf(spec),
    prometheus: spec.serve ? findPrometheus() : undefined,
  };
  if (spec.sandbox === 'none') return { ...program, view: undefined, sandbox: noSandbox };

  const wishes = { own: spec.shown, hidden: spec.hidden, caseIds: spec.caseIds, installed: faultbedRuntime() };
  if (spec.image) {
    const { container, imageId, sweepContainers } = await import('../sandbox/container.js');
    await sweepContainers();
    const image = await imageId(spec.image);
    const view = viewOf(wishes);
    return { ...program, view, sandbox: await container(image, view) };
  }
  const certificates = Object.entries(basicVariables()).flatMap(([name, path = '']) =>
    /CERT|CA_BUNDLE/.test(name) ? path : [],
  );
  const tools = [
    ...searchPath().filter((dir) => !isShared(dir)),
    ...installationsOf([...wordsOf(command), ...USUAL_INTERPRETERS]),
  ];
  const view = viewOf({
    ...wishes,
    own: [...wishes.own, ...tools.flatMap(editableProjects)],
    installed: [...SYSTEM_PATHS, ...wishes.installed, ...tools, ...certificates],
  });
  return { ...program, view, sandbox: bubblewrap(view) };
}

/** A worker on another machine has its own copy of the agent, which must be the one that the run records. */
function checkFiles({ base, files }: ProgramSpec): void {
  for (const [name, digest] of Object.entries(files)) {
    const path = join(base, name);
    if (!isFile(path) || fileDigest(path) !== digest) {
      throw new InputError(
        `${path} is missing, or is not the file that the run began with. Every worker needs the same copy.`,
      );
    }
  }
}

function variablesOf({ env, base, command }: ProgramSpec): Record<string, string> {
  const variables: Record<string, string> = { FAULTBED_AGENT_DIR: base, PYTHONUNBUFFERED: '1' };
  for (const name of env) {
    const value = process.env[name];
    if (value === undefined) throw new InputError(`--env: ${name} is not set. Export it first.`);
    variables[name] = value;
  }
  if (runsPythonModule(command)) variables.PYTHONPATH = [base, variables.PYTHONPATH ?? []].flat().join(delimiter);
  return variables;
}
