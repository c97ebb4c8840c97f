// Gives a case to Claude Code, Codex or Gemini CLI over MCP, and reports what it used. Copy it to a folder of your own.
//   faultbed run testbed --command "node coding-agent.mjs claude --model sonnet" --env ANTHROPIC_API_KEY --out run
// The first argument is the program, and the rest are passed on to it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';

const { FAULTBED_MCP_CONFIG: config, FAULTBED_PROMPT: task } = process.env;
const { faultbed: server } = JSON.parse(readFileSync(config, 'utf8')).mcpServers;
const prompt = `${task}\n\nUse the faultbed tools, starting with describe_case. Finish by calling submit.`;
/** In the attempt's own folder, so that no setting or memory passes from your home, or from one case to the next. */
const home = join(dirname(config), 'agent-home');

function save(file, content) {
  mkdirSync(dirname(join(home, file)), { recursive: true });
  writeFileSync(join(home, file), content);
}

/** Each gives the program's arguments and variables, and reads its words, usage and failure from the events that it prints. */
const RECIPES = {
  claude: () => ({
    // Without --allowedTools, every call is refused, as nobody is there to approve it.
    args: ['-p', prompt, '--mcp-config', config, '--allowedTools', 'mcp__faultbed', '--output-format', 'json'],
    env: { CLAUDE_CONFIG_DIR: home, ENABLE_TOOL_SEARCH: 'false' },
    read({ usage, total_cost_usd, is_error, result }) {
      const cached = (usage?.cache_read_input_tokens ?? 0) + (usage?.cache_creation_input_tokens ?? 0);
      const used = usage && { input_tokens: usage.input_tokens + cached, output_tokens: usage.output_tokens };
      return { usage: used && { ...used, cost_usd: total_cost_usd }, [is_error ? 'error' : 'said']: result };
    },
  }),
  codex() {
    const settings = { ...server, required: true, default_tools_approval_mode: 'approve' };
    const lines = Object.entries(settings).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
    save('config.toml', ['approval_policy = "never"', '[mcp_servers.faultbed]', ...lines].join('\n'));
    return {
      args: ['exec', prompt, '--skip-git-repo-check', '--json'],
      env: { CODEX_HOME: home },
      read: ({ usage, error, item }) => ({
        said: item?.type === 'agent_message' && item.text,
        usage: usage && { input_tokens: usage.input_tokens, output_tokens: usage.output_tokens },
        error: error?.message,
      }),
    };
  },
  gemini() {
    const security = { auth: { selectedType: 'gemini-api-key' } };
    // Its own retries use the attempt's time, while Faultbed's do not.
    const general = { maxAttempts: 3 };
    const mcpServers = { faultbed: { ...server, trust: true } };
    save('.gemini/settings.json', JSON.stringify({ mcpServers, security, general }));
    return {
      args: ['-p', prompt, '--skip-trust', '--output-format', 'stream-json'],
      env: { GEMINI_CLI_HOME: home },
      read: ({ stats, error, role, content }) => ({
        said: role === 'assistant' && content,
        // Thinking is counted in the total alone.
        usage: stats && { input_tokens: stats.input_tokens, output_tokens: stats.total_tokens - stats.input_tokens },
        error: error?.message,
      }),
    };
  },
};

const [program = '', ...more] = process.argv.slice(2);
const recipe = RECIPES[basename(program)];
if (!recipe) throw new Error(`The first argument must be one of: ${Object.keys(RECIPES).join(', ')}.`);
mkdirSync(home, { recursive: true });
const { args, env, read } = recipe();
const child = spawn(program, [...args, ...more], {
  env: { ...process.env, ...env },
  stdio: ['ignore', 'pipe', 'inherit'],
});
const [output, [exitCode]] = await Promise.all([text(child.stdout), once(child, 'close')]);
const events = output.split('\n').flatMap((line) => (line.startsWith('{') ? read(JSON.parse(line)) : []));
const { usage } = events.findLast((event) => event.usage) ?? {};
const { error } = events.findLast((event) => event.error) ?? {};

if (usage) console.log(JSON.stringify({ usage }));
// It is read as the answer only if nothing was submitted.
console.log(events.map(({ said }) => said || '\n').join(''));
if (error) console.error(error);
process.exitCode = exitCode === 0 ? 0 : exitCodeFor(error);

/** What these programs report as an error is a failed request, which is seldom their own fault. */
function exitCodeFor(failure) {
  if (!failure || /too long|context window/i.test(failure)) return 1;
  // 126 stops the run, and 75 asks for another try.
  return /\b40[134]\b|api.?key|\blog.?in\b|not (found|exist)/i.test(failure) ? 126 : 75;
}
