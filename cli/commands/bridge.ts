import type { Command } from 'commander';
import { BRIDGE, BRIDGE_AGENTS } from '../../contract/options/versions.js';
import { example } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('bridge'), { ...BRIDGE, ...BRIDGE_AGENTS })
    .description('Score the same agents on two releases, and on the old one again to show their drift.')
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      example(
        'bridge releases/1.0.0 releases/2.0.0',
        'bridge releases/1.0.0 releases/2.0.0 --command "python agent.py" --out bridge',
      ),
    )
    .perform(
      async ({ agent = [], command = [], model = [], env, mounts, baseUrl, apiKeyEnv, ...options }, { json }) => {
        const { bridge } = await import('../../api/bridge.js');
        const { bridgeText } = await import('../text/versions.js');
        const agents = [
          ...agent.map((agent) => ({ agent, env, mounts })),
          ...command.map((command) => ({ command, env, mounts })),
          ...model.map((model) => ({ model, baseUrl, apiKeyEnv })),
        ];
        const result = await bridge({ ...options, agents, ...supervision() });
        printResult(result, json, bridgeText);
        if (result.agents.some(({ complete }) => !complete)) process.exitCode = 1;
      },
    );
}
