import { type Command, Option, type OptionValues } from 'commander';
import { positiveInteger, positiveNumber, repeatable } from './arguments.js';

export const MODEL_GROUP = 'Models:';

/** The options that say where a model is served, and how it samples. */
export function modelOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--provider <api>', 'the wire format (default: anthropic for claude-*)').choices([
        'anthropic',
        'openai',
      ]),
    )
    .option('--base-url <url>', 'the server, such as http://localhost:8080/v1')
    .option('--api-key-env <name>', 'the variable with the key (default: ANTHROPIC_API_KEY or OPENAI_API_KEY)')
    .option('--temperature <t>', "the sampling temperature (default: the server's)", Number);
}

/** The options that say what the agent is and how it is started. */
export function agentOptions(command: Command): Command {
  command
    .optionsGroup('The agent (give one):')
    .option('--agent <name|file>', 'a built-in agent, such as n-sigma, or a JavaScript or TypeScript module')
    .option('--command <command>', "any program; it starts in the case's folder and prints its answer last")
    .option('--model <id>', 'a model at Anthropic or on an OpenAI-compatible server')
    .option('--answers <file>', 'answers made elsewhere, as CSV or JSON Lines')

    .optionsGroup('About the agent:')
    .option('--name <name>', 'its name in scores and reports')
    .option('--agent-version <version>', 'its version')
    .option('--uses-catalog', "declare that it was built or trained with Faultbed's catalog or generator")
    .option('--no-uses-catalog', 'declare that it was not')

    .optionsGroup(MODEL_GROUP);
  return modelOptions(command)
    .addOption(
      new Option('--scaffold <kind>', 'a tool loop (default), or one call with a digest').choices(['tools', 'digest']),
    )
    .option('--max-reply-tokens <n>', 'the longest single reply', positiveInteger)
    .option('--input-price <usd>', 'the price of a million input tokens', Number)
    .option('--output-price <usd>', 'the price of a million output tokens', Number)
    .option('--cached-price <usd>', 'the price of a million cached input tokens (default: the input price)', Number)

    .optionsGroup('Commands and modules:')
    .addOption(
      new Option('--sandbox <kind>', 'default: bubblewrap where it works').choices(['bubblewrap', 'docker', 'none']),
    )
    .option('--image <image>', 'the image for --sandbox docker')
    .option('--agent-dir <dir>', "the agent's code, shown read-only (default: the project of its script)")
    .option('--mount <path>', 'another file or folder to show read-only (repeatable)', repeatable)
    .option('--env <name>', 'an environment variable to pass on (repeatable)', repeatable)
    .option('--keep', "leave each attempt's folder, for a debugger");
}

/** The options that choose the cases, and limit each attempt and the whole run. */
export function attemptOptions(command: Command): Command {
  return command
    .optionsGroup('Cases:')
    .addOption(
      new Option('--partition <name>', 'default: test').choices(['train', 'validation', 'test', 'holdout', 'all']),
    )
    .option('--limit <n>', 'only this many cases, across categories', positiveInteger)
    .option('--case <id>', 'only this case (repeatable)', repeatable)
    .option('--failed-in <run>', 'only the cases that another run got wrong')
    .option('--seed <text>', 'orders the attempts, and picks the cases of --limit')

    .optionsGroup("Limits of one attempt (default: the testbed's):")
    .option('--repeats <k>', 'attempts at each case', positiveInteger)
    .option('--timeout <seconds>', 'wall time', positiveNumber)
    .option('--max-tool-calls <n>', 'tool calls', positiveInteger)
    .option('--max-tokens <n>', 'input and output tokens', positiveInteger)
    .option('--max-cost <usd>', 'cost', positiveNumber)
    .option('--max-output <bytes>', 'output size', positiveInteger)
    .option('--max-memory <mib>', 'memory', positiveInteger)
    .option('--no-network', 'cut a sandboxed agent off from the network')

    .optionsGroup('The whole run:')
    .option('--budget <usd>', 'begin no attempt once this much is spent', positiveNumber)
    .option('--budget-tokens <n>', 'begin no attempt once this many tokens are used', positiveInteger)
    .option('--workers <n>', 'attempts at once (default: one for each core; 4 for a model)', positiveInteger)
    .option('--redis <url>', 'hand the attempts to "faultbed worker" processes')
    .option('--retry-gaps', 'try again the attempts that were left as infrastructure gaps')
    .option('--keep-going', 'go on even if the first three attempts crash, or many are gaps');
}

/** The values of both, under the names that the API gives them. */
export function runSettings(flags: OptionValues): OptionValues {
  const protocol = {
    repeats: flags.repeats,
    timeout_s: flags.timeout,
    max_tool_calls: flags.maxToolCalls,
    max_tokens: flags.maxTokens,
    max_cost_usd: flags.maxCost,
    max_output_bytes: flags.maxOutput,
    max_memory_mb: flags.maxMemory,
    network: flags.network ? undefined : false,
  };
  return { ...flags, cases: flags.case, mounts: flags.mount, budgetUsd: flags.budget, protocol };
}
