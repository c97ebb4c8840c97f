import type { Command } from 'commander';
import { example, repeatable } from '../arguments.js';
import { printResult } from '../terminal.js';

export default function (program: Command): void {
  program
    .command('exposure')
    .description('Show what was published when, what probes of models found, and the submissions scored.')
    .argument('<release>', 'a release, or an unpacked archive of one')
    .option('--model <id>', 'report on this model even if it was never probed (repeatable)', repeatable)
    .option('--published <partition>', 'record that it was given out other than by "pack" (repeatable)', repeatable)
    .option('--with-labels', 'with --published: its labels were given out too')
    .option('--note <text>', 'with --published: how, or to whom; the next card repeats it')
    .option('--json', 'print the register as JSON')
    .addHelpText(
      'after',
      example('exposure releases/1.0.0', 'exposure releases/1.0.0 --published test --note "exported to a data hub"'),
    )
    .action(async (release: string, flags, command: Command) => {
      if (!flags.published && (flags.withLabels || flags.note))
        command.error('--with-labels and --note need --published.');
      const { exposure } = await import('../../api/exposure.js');
      const { exposureText } = await import('../text/exposure.js');
      const published = flags.published && { partitions: flags.published, labels: flags.withLabels, note: flags.note };
      printResult(await exposure({ release, published, models: flags.model }), flags.json, exposureText);
    });
}
