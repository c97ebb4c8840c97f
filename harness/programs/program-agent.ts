import { IncompleteError, InputError } from '../../contract/errors.js';
import { type Agent, AttemptFailure, type Briefing } from '../agents/agent.js';
import { answerFields, matchCause } from '../agents/read-answer.js';
import { saysOutOfMoney } from '../model/out-of-money.js';
import { checkUsage } from '../running/limits.js';
import { readToolLog } from '../tools/tool-log.js';
import { stderrWithAdvice } from './advice.js';
import { AttemptFolder } from './attempt-folder.js';
import { EXIT_TRY_AGAIN } from './define-agent.js';
import { asOwnTrouble, lackOfSpace } from './own-trouble.js';
import { type Program, type ProgramSpec, prepareProgram } from './program.js';
import { interleave, readEvents } from './transcript-file.js';

/** How a shell says that it could not run, or could not find, a program. */
const NOT_STARTED = [126, 127];
const LAST_WORDS_CHARS = 4000;

export async function programAgent(spec: ProgramSpec): Promise<Agent> {
  const program = await prepareProgram(spec).catch((error) => Promise.reject(asOwnTrouble(error)));
  const agent: Agent = (briefing) =>
    briefing.patiently(() =>
      runInFolder(program, briefing).catch((error) => Promise.reject(asOwnTrouble(error, spec.keepGoing))),
    );
  return Object.assign(agent, { close: () => program.view?.close() });
}

async function runInFolder(program: Program, briefing: Briefing): Promise<string> {
  const { keep } = program.spec;
  const folder = await briefing.uncharged(() => new AttemptFolder(keep));
  try {
    return await runOnce(program, folder, briefing);
  } finally {
    if (keep) briefing.trail.kept_folder = folder.path;
    else await briefing.uncharged(() => folder.remove());
  }
}

async function runOnce(program: Program, folder: AttemptFolder, briefing: Briefing): Promise<string> {
  const { trail, protocol, signal, evidence, uncharged } = briefing;
  const { command, spec } = program;
  const env = { ...program.env, ...(await uncharged(() => folder.fill(briefing, program.node))) };
  const ending = await program.sandbox({ command, folder: folder.path, cwd: folder.caseDir, env, protocol, signal });
  const { stdout, stderr, exitCode } = ending;
  const toolEvents = await uncharged(() => readEvents(folder.toolLog));
  const { calls, submitted } = readToolLog(toolEvents);
  trail.input.command = command;
  Object.assign(trail, { output: stdout, stderr, exit_code: exitCode });
  trail.transcript = await uncharged(async () => interleave(await readEvents(folder.transcript), toolEvents));
  trail.usage = toolEvents.length > 0 ? { tool_calls: calls } : {};

  signal.throwIfAborted();
  if (ending.failure) throw ending.failure;
  const lastWords = [stdout, stderr].flatMap((text) => text.slice(-LAST_WORDS_CHARS).split('\n'));
  const answered = () => matchCause(answerFields(submitted ?? stdout).cause_id, evidence.task.allowed_causes);
  const noRoom = lackOfSpace(stderr.slice(-LAST_WORDS_CHARS));
  if (noRoom && !(exitCode === 0 && answered())) {
    throw spec.keepGoing ? new AttemptFailure('infrastructure', noRoom, Infinity) : new IncompleteError(noRoom);
  }
  const unpaid = exitCode !== 0 && lastWords.findLast(saysOutOfMoney);
  if (unpaid) {
    const message = `The agent's provider will take no more requests: ${unpaid.trim()}`;
    if (spec.keepGoing) throw new AttemptFailure('infrastructure', message, Infinity);
    throw new InputError(`${message}\nAdd credit or raise the cap, and the same command will resume.`);
  }
  if (exitCode === EXIT_TRY_AGAIN)
    throw new AttemptFailure('infrastructure', `Exit code ${exitCode}. ${stderr.slice(-300).trim()}`);
  checkUsage(trail.usage, protocol);
  if (exitCode === 0) {
    trail.submitted = submitted;
    return stdout;
  }
  const said = stderrWithAdvice(program, stderr || stdout);
  if (NOT_STARTED.includes(exitCode ?? 0) && !spec.keepGoing) {
    throw new InputError(`The agent's program is missing, or cannot be run (exit code ${exitCode}).\n${said}`);
  }
  throw new AttemptFailure(
    'crashed',
    `${exitCode === null ? 'Ended by a signal' : `Exit code ${exitCode}`}.\n${said}`.trim(),
  );
}
