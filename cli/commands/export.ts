import type { Command } from 'commander';
import { EXPORT } from '../../contract/options/exchange.js';
import { example } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('export'), EXPORT)
    .description("Write a testbed's cases, or a run's attempts, in another tool's format.")
    .option('--json', 'print the summary as JSON')
    .addHelpText(
      'after',
      example(
        'export testbed --format huggingface --out dataset',
        'export testbed --format inspect --test-labels --out task',
        'export testbed --format chat --run runs/my-agent --min-reward 1 --out chats',
      ),
    )
    .perform(async (options, { json }) => {
      const { exportCases } = await import('../../api/export.js');
      const { exportText } = await import('../text/export.js');
      printResult(await exportCases({ ...options, ...supervision() }), json, exportText);
    });
}
