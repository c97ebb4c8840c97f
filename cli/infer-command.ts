import type { Command } from 'commander';
import type { InferOptions } from '../api/infer.js';
import { example, positiveNumber } from './arguments.js';
import { printResult, supervision } from './terminal.js';

export function addInferCommand(systems: Command): void {
  systems
    .command('infer')
    .description("Write a system's YAML from the traces of a healthy one.")
    .argument('<traces...>', "OTLP/JSON, Jaeger JSON, or Nezha's or RCAEval's trace CSV; files or folders")
    .requiredOption('--out <file>', 'the YAML file to write')
    .option('--id <name>', "the system's id (default: the file's name)")
    .option(
      '--requests-per-s <rate>',
      "the load to size it for (default: the traces' own, and at least 12)",
      positiveNumber,
    )
    .option('--json', 'print the assumptions and the fit as JSON')
    .addHelpText('after', example('systems infer traces.jsonl --out catalog/systems/ours.yaml'))
    .action(async (traces: string[], { json, ...options }: Omit<InferOptions, 'traces'> & { json?: boolean }) => {
      const { inferSystem } = await import('../api/infer.js');
      const { inferText } = await import('./text/infer.js');
      printResult(await inferSystem({ traces, ...options, ...supervision() }), json, inferText);
    });
}
