import type { Command } from 'commander';
import { example, positiveInteger } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';

const CHANGES = `
The changes file is YAML, with any of:
  correct:    [{case: "ID", cause: COMPONENT/FAULT, reason: …}]
  retire:     [{case: "ID", reason: …}]
  add_faults: {catalog: DIR, reason: …}
  add_cases:  [{count: 20, partition: holdout, reason: …}]
  fresh_test: {old_cases: retire | train | validation, reason: …}
  about, categories, limits: new wording, weights or protocol`;

export default function (program: Command): void {
  program
    .command('revise')
    .description("Start a release's next version, as a new testbed.")
    .argument('<release>', 'a release, with its hidden half')
    .requiredOption('--changes <file>', 'what to change, and why')
    .requiredOption('--out <testbed>', 'a new folder')
    .option('--workers <n>', 'cases at once (default: one for each core)', positiveInteger)
    .option('--json', 'print the result as JSON')
    .addHelpText('after', `${CHANGES}\n${example('revise releases/1.0.0 --changes changes.yaml --out next')}`)
    .action(async (release: string, flags) => {
      const { revise } = await import('../../api/revise.js');
      const { revisedText } = await import('../text/versions.js');
      printResult(await revise({ ...flags, release, ...supervision() }), flags.json, revisedText);
    });
}
