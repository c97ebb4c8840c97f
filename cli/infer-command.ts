import type { Command } from 'commander';
import { INFER } from '../contract/options/catalog.js';
import { example } from './arguments.js';
import { printResult, supervision } from './terminal.js';
import { withOptions } from './with-options.js';

export function addInferCommand(systems: Command): void {
  withOptions(systems.command('infer'), INFER)
    .description("Write a system's YAML from the traces of a healthy one.")
    .option('--json', 'print the assumptions and the fit as JSON')
    .addHelpText('after', example('systems infer traces.jsonl --out catalog/systems/ours.yaml'))
    .perform(async (options, { json }) => {
      const { inferSystem } = await import('../api/infer.js');
      const { inferText } = await import('./text/infer.js');
      printResult(await inferSystem({ ...options, ...supervision() }), json, inferText);
    });
}
