import type { Command } from 'commander';
import { RUN } from '../../contract/options/running.js';
import { example } from '../arguments.js';
import { tuneHeapForCases } from '../heap.js';
import { printResult, supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('run'), RUN)
    .description("Run an agent on a testbed's cases. The same command again resumes the run.")
    .option('--curve <calls>', 'run under each of these limits on tool calls, such as 5,10,25, and print the scores')
    .option('--json', 'print the summary as JSON')
    .addHelpText(
      'after',
      example(
        'run testbed --agent n-sigma --out runs/n-sigma',
        'run testbed --command "python agent.py" --env ANTHROPIC_API_KEY --partition validation --limit 9 --out runs/trial',
        'run testbed --model qwen3 --base-url http://localhost:8080/v1 --out runs/qwen3',
      ),
    )
    .hook('preAction', tuneHeapForCases)
    .perform(async (options, { json, curve: budgets }) => {
      if (budgets !== undefined) {
        const { curve } = await import('../../api/curve.js');
        const found = await curve({ ...options, ...supervision() }, budgets);
        printResult(found, json, (await import('../text/effort.js')).curveText);
        if (found.points.some(({ score }) => !score.complete)) process.exitCode = 1;
        return;
      }
      const { run } = await import('../../api/run.js');
      const { runText } = await import('../text/run.js');
      const summary = await run({ ...options, ...supervision() });
      printResult(summary, json, runText);
      if (!summary.complete) process.exitCode = 1;
    });
}
