import { IncompleteError, InputError } from '../../contract/errors.js';
import { type Agent, AttemptFailure, actsLive, type Briefing } from '../agents/agent.js';
import { answerFields, matchCause } from '../agents/read-answer.js';
import { Mailbox } from '../live/mailbox.js';
import { saysOutOfMoney } from '../model/out-of-money.js';
import { checkUsage } from '../running/limits.js';
import { readToolLog } from '../tools/tool-log.js';
import { stderrWithAdvice } from './advice.js';
import { AttemptFolder } from './attempt-folder.js';
import { EXIT_TRY_AGAIN } from './define-agent.js';
import { asOwnTrouble, lackOfSpace } from './own-trouble.js';
import { type Program, type ProgramSpec, prepareProgram } from './program.js';
import { serveAttempt } from './served-attempt.js';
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

/** Runs the program, with the case served if the run asks for that. */
async function launch(program: Program, folder: AttemptFolder, briefing: Briefing) {
  const { trail, protocol, signal, uncharged } = briefing;
  const { prometheus } = program;
  const served = prometheus && (await uncharged(() => serveAttempt(prometheus, program, folder, briefing)));
  const command = served?.command ?? program.command;
  const live = actsLive(briefing);
  // A program that starts again meets the incident as it left it, so its earlier calls still count.
  if (live) trail.mailed ??= [];
  const { mailed } = trail;
  const mailbox = live && mailed && new Mailbox(folder.path, live, briefing, mailed);
  try {
    const env = {
      ...program.env,
      ...mailbox?.env,
      ...served?.env,
      ...(await uncharged(() => folder.fill(briefing, program.node, served?.movedS))),
    };
    if (served) trail.input.moved_s = served.movedS;
    const ending = await program.sandbox({ command, folder: folder.path, cwd: folder.caseDir, env, protocol, signal });
    if (served && !signal.aborted && !(await uncharged(served.close)))
      throw new AttemptFailure('infrastructure', "The case's server ended before the agent did.");
    return { ending, asked: served?.asked ?? [] };
  } finally {
    await mailbox?.close();
    if (served) await uncharged(served.close);
  }
}

async function runOnce(program: Program, folder: AttemptFolder, briefing: Briefing): Promise<string> {
  const { trail, protocol, signal, evidence, uncharged } = briefing;
  const { command, spec } = program;
  const { ending, asked } = await launch(program, folder, briefing);
  const { stdout, stderr, exitCode } = ending;
  const toolEvents = trail.mailed ?? (await uncharged(() => readEvents(folder.toolLog)));
  const { calls, submitted } = readToolLog(toolEvents);
  const queries = asked.map(({ event }) => event);
  trail.input.command = command;
  Object.assign(trail, { output: stdout, stderr, exit_code: exitCode });
  trail.transcript = await uncharged(async () => interleave(await readEvents(folder.transcript), toolEvents, queries));
  if (trail.input.moved_s)
    trail.transcript.push({
      type: 'note',
      text: `The case was served ${trail.input.moved_s} s later than its own times.`,
    });
  trail.usage = toolEvents.length > 0 || spec.serve ? { tool_calls: calls + queries.length } : {};
  trail.unsupported = asked.flatMap(({ unsupported }) => unsupported ?? []);

  signal.throwIfAborted();
  if (ending.failure) throw ending.failure;
  const lastWords = [stdout, stderr].flatMap((text) => text.slice(-LAST_WORDS_CHARS).split('\n'));
  const answered = () =>
    protocol.prose
      ? (submitted ?? stdout).trim()
      : matchCause(answerFields(submitted ?? stdout).cause_id, evidence.task.allowed_causes);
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
