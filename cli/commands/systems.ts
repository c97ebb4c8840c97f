import type { Command } from 'commander';
import { example, repeatable } from '../arguments.js';
import { addInferCommand } from '../infer-command.js';
import { printResult } from '../terminal.js';

export default function (program: Command): void {
  const systems = program
    .command('systems')
    .description('Check a system, or infer one from real traces')
    .addHelpText('after', example('systems check shop', 'systems infer traces.jsonl --out catalog/systems/ours.yaml'));

  systems
    .command('check')
    .description("Report a system's health, suggest objectives, and say where each fault can strike")
    .argument('[system]', "a system's id or YAML file", 'shop')
    .option('--catalog <dir>', 'a folder of your own systems and faults')
    .option('--fault <id>', 'say why this fault is not drawn at the other components (repeatable)', repeatable)
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('systems check library --catalog my-catalog --fault hot-key'))
    .action(async (system: string, { json, catalog, fault = [] }) => {
      const [{ checkSystem }, { systemCheckText }] = await Promise.all([
        import('../../api/check-system.js'),
        import('../text/system-check.js'),
      ]);
      const check = await checkSystem({ system, catalog });
      printResult(check, json, (result) => systemCheckText(result, fault));
      if (!check.healthy) process.exitCode = 1;
    });

  addInferCommand(systems);
}
