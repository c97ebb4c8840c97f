import type { Command } from 'commander';
import { example, positiveInteger } from '../arguments.js';
import { modelOptions } from '../run-options.js';
import { printResult, supervision } from '../terminal.js';

export default function (program: Command): void {
  const command = program
    .command('probe')
    .description("Ask a model to complete a release's canary and log lines, and record the result.")
    .argument('<release>', 'a release, or an unpacked archive of one')
    .requiredOption('--model <id>', 'a model at Anthropic or on an OpenAI-compatible server');
  modelOptions(command)
    .option('--lines <n>', 'log lines to ask for (default: 20)', positiveInteger)
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('probe releases/1.0.0 --model qwen3 --base-url http://localhost:8080/v1'))
    .action(async (release: string, flags) => {
      const { probe } = await import('../../api/probe.js');
      const { probeText } = await import('../text/exposure.js');
      const result = await probe({ ...flags, release, ...supervision() });
      printResult(result, flags.json, probeText);
      if (result.result !== 'not-detected') process.exitCode = 1;
    });
}
