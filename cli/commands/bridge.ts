import { type Command, Option } from 'commander';
import { example, positiveInteger, repeatable } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';

export default function (program: Command): void {
  program
    .command('bridge')
    .description('Score the same agents on two releases, and on the old one again to show their drift.')
    .argument('<old>', 'the old release')
    .argument('<new>', 'the new release')
    .addOption(new Option('--partition <name>', 'default: test').choices(['train', 'validation', 'test', 'holdout']))
    .option('--out <dir>', 'keep the runs here; the same command then resumes them')
    .option('--workers <n>', 'attempts at once', positiveInteger)
    .option('--json', 'print the result as JSON')
    .optionsGroup('Reference agents, as for "run" (repeatable; default: the built-in ones):')
    .option('--agent <name|file>', 'a built-in agent or a module', repeatable)
    .option('--command <command>', 'any program', repeatable)
    .option('--model <id>', 'a model at Anthropic or on an OpenAI-compatible server', repeatable)
    .option('--env <name>', 'an environment variable to pass to programs', repeatable)
    .option('--mount <path>', 'a file or folder to show to programs', repeatable)
    .optionsGroup('For every model:')
    .option('--base-url <url>', 'the server, such as http://localhost:8080/v1')
    .option('--api-key-env <name>', 'the variable with the key')
    .addHelpText(
      'after',
      example(
        'bridge releases/1.0.0 releases/2.0.0',
        'bridge releases/1.0.0 releases/2.0.0 --command "python agent.py" --out bridge',
      ),
    )
    .action(async (old: string, next: string, flags) => {
      const { bridge } = await import('../../api/bridge.js');
      const { bridgeText } = await import('../text/versions.js');
      const { agent = [], command = [], model = [], env, mount: mounts, baseUrl, apiKeyEnv } = flags;
      const agents = [
        ...agent.map((agent: string) => ({ agent, env, mounts })),
        ...command.map((command: string) => ({ command, env, mounts })),
        ...model.map((model: string) => ({ model, baseUrl, apiKeyEnv })),
      ];
      const result = await bridge({ ...flags, old, new: next, agents, ...supervision() });
      printResult(result, flags.json, bridgeText);
      if (result.agents.some(({ complete }) => !complete)) process.exitCode = 1;
    });
}
