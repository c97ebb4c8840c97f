import type { Command } from 'commander';
import { example, positiveInteger } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';

export default function (program: Command): void {
  program
    .command('pack')
    .description("Write a release's public half as an archive, with reference results and no holdout cases.")
    .argument('<release>', 'a release, with its hidden half')
    .requiredOption('--out <file>', 'a new .tar.gz or .tar file')
    .option('--references <run...>', 'runs whose scores to include (default: run each built-in agent)')
    .option('--workers <n>', 'attempts at once (default: one for each core)', positiveInteger)
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('pack releases/1.0.0 --out incidents-1.0.0.tar.gz'))
    .action(async (release: string, flags) => {
      const { pack } = await import('../../api/pack.js');
      const { packedText } = await import('../text/release.js');
      printResult(await pack({ ...flags, release, ...supervision() }), flags.json, packedText);
    });
}
