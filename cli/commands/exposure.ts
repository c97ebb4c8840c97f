import type { Command } from 'commander';
import { EXPOSURE } from '../../contract/options/releasing.js';
import { example } from '../arguments.js';
import { printResult } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('exposure'), EXPOSURE)
    .description('Show what was published when, what probes of models found, and the submissions scored.')
    .option('--json', 'print the register as JSON')
    .addHelpText(
      'after',
      example('exposure releases/1.0.0', 'exposure releases/1.0.0 --published test --note "exported to a data hub"'),
    )
    .perform(async ({ published, ...options }, { json }, command) => {
      if (!published?.partitions && (published?.labels || published?.note))
        command.error('--with-labels and --note need --published.');
      const { exposure } = await import('../../api/exposure.js');
      const { exposureText } = await import('../text/exposure.js');
      printResult(await exposure({ ...options, published: published?.partitions && published }), json, exposureText);
    });
}
