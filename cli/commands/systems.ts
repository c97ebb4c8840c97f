import type { Command } from 'commander';
import { example } from '../arguments.js';
import { addInferCommand } from '../infer-command.js';

export default function (program: Command): void {
  const systems = program
    .command('systems')
    .description('Work with the systems that incidents are simulated on.')
    .addHelpText('after', example('systems infer traces.jsonl --out catalog/systems/ours.yaml'));
  addInferCommand(systems);
}
