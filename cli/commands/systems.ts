import type { Command } from 'commander';
import { CHECK_SYSTEM } from '../../contract/options/catalog.js';
import { example, repeatable } from '../arguments.js';
import { addInferCommand } from '../infer-command.js';
import { printResult } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  const systems = program
    .command('systems')
    .description('Check a system, or infer one from real traces')
    .addHelpText('after', example('systems check shop', 'systems infer traces.jsonl --out catalog/systems/ours.yaml'));

  withOptions(systems.command('check'), CHECK_SYSTEM)
    .description("Report a system's health, suggest objectives, and say where each fault can strike")
    .option('--fault <id>', 'say why this fault is not drawn at the other components (repeatable)', repeatable)
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('systems check library --catalog my-catalog --fault hot-key'))
    .perform(async (options, { json, fault = [] }) => {
      const [{ checkSystem }, { systemCheckText }] = await Promise.all([
        import('../../api/check-system.js'),
        import('../text/system-check.js'),
      ]);
      const check = await checkSystem(options);
      printResult(check, json, (result) => systemCheckText(result, fault));
      if (!check.healthy) process.exitCode = 1;
    });

  addInferCommand(systems);
}
