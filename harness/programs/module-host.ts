// The program behind `--agent FILE`. It runs in the sandbox, and follows the protocol of any command agent.
import { appendFileSync } from 'node:fs';
import { register } from 'node:module';
import { pathToFileURL } from 'node:url';
import { type AgentCase, type AgentDefinition, EXIT_TRY_AGAIN } from './define-agent.js';

async function load(file: string): Promise<AgentDefinition> {
  if (/\.[cm]?ts$/.test(file)) (await import('tsx/esm/api')).register();
  register('./module-hooks.js', import.meta.url);
  const { default: agent } = await import(pathToFileURL(file).href);
  if (typeof agent?.diagnose === 'function') return agent;
  console.error('It must have: export default defineAgent({ diagnose(incident) { … } })');
  process.exit(1);
}

async function incident(): Promise<AgentCase> {
  const { readEvidenceFolder } = await import('../../contract/evidence.js');
  const { toolListOf } = await import('../tools/tool-list.js');
  const { loggedTools } = await import('../tools/logged-tools.js');
  const { FAULTBED_CASE_DIR: dir = '', FAULTBED_TRANSCRIPT: transcript = '', ...env } = process.env;
  const { post, postedEvidence } = await import('../live/mail.js');
  const stored = readEvidenceFolder(dir);
  const isLive = stored.task.live?.once === false;
  const present = () => (isLive ? postedEvidence(dir) : stored);
  const call = isLive
    ? (name: string, input: unknown) => post(dir, { name, input })
    : loggedTools(stored, Number(env.FAULTBED_MAX_TOOL_CALLS), env.FAULTBED_TOOL_LOG);
  return Object.assign(present(), {
    dir,
    repeat: Number(env.FAULTBED_REPEAT),
    tools: toolListOf(stored.task),
    callTool: (name: string, input?: unknown) => call(name, input).output,
    present,
    record: (event: object) => appendFileSync(transcript, `${JSON.stringify({ time: new Date(), ...event })}\n`),
  });
}

const LOST_CONNECTION = ['ECONNRESET', 'ECONNREFUSED', 'ETIMEDOUT', 'UND_ERR_SOCKET', 'UND_ERR_CONNECT_TIMEOUT'];
const MOST_WRAPPINGS = 8;

/** The usual model libraries put the HTTP status on the errors that they throw, and wrap the error of a socket. */
function isInfrastructure(error: unknown, wrappings = 0): boolean {
  const { status, statusCode = status, code, cause, lastError: inner = cause } = Object(error);
  if ([402, 429].includes(statusCode) || statusCode >= 500 || LOST_CONNECTION.includes(code)) return true;
  return wrappings < MOST_WRAPPINGS && isInfrastructure(inner, wrappings + 1);
}

/** Exits once the text is written, since an agent may leave a timer or a connection open. */
function finish(stream: NodeJS.WriteStream, text: string, exitCode: number): void {
  stream.write(`\n${text}\n`, () => process.exit(exitCode));
}

const [file = '', mode] = process.argv.slice(2);
try {
  const agent = await load(file);
  const reply = mode === '--describe' ? agent : await agent.diagnose(await incident());
  finish(process.stdout, typeof reply === 'string' ? reply : (JSON.stringify(reply) ?? ''), 0);
} catch (error) {
  finish(
    process.stderr,
    (error as Error | undefined)?.stack ?? String(error),
    isInfrastructure(error) ? EXIT_TRY_AGAIN : 1,
  );
}
