import type { Command } from 'commander';
import { example } from '../arguments.js';
import { tuneHeapForCases } from '../heap.js';
import { agentOptions, attemptOptions, runSettings } from '../run-options.js';
import { printResult, supervision } from '../terminal.js';

export default function (program: Command): void {
  const command = program
    .command('run')
    .description("Run an agent on a testbed's cases. The same command again resumes the run.")
    .argument('<testbed>', 'a testbed, a release, or the public folder of one')
    .requiredOption('--out <run>', 'the folder for the answers and transcripts')
    .option('--json', 'print the summary as JSON');
  attemptOptions(agentOptions(command))
    .addHelpText(
      'after',
      example(
        'run testbed --agent n-sigma --out runs/n-sigma',
        'run testbed --command "python agent.py" --env ANTHROPIC_API_KEY --partition validation --limit 9 --out runs/trial',
        'run testbed --model qwen3 --base-url http://localhost:8080/v1 --out runs/qwen3',
      ),
    )
    .hook('preAction', tuneHeapForCases)
    .action(async (testbed: string, flags) => {
      const { run } = await import('../../api/run.js');
      const { runText } = await import('../text/run.js');
      const summary = await run({ ...runSettings(flags), testbed, out: flags.out, ...supervision() });
      printResult(summary, flags.json, runText);
      if (!summary.complete) process.exitCode = 1;
    });
}
