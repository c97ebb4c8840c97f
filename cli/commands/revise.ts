import type { Command } from 'commander';
import { REVISE } from '../../contract/options/versions.js';
import { example } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';

const CHANGES = `
The changes file is YAML, with any of:
  correct:    [{case: "ID", cause: COMPONENT/FAULT, reason: …}]
  retire:     [{case: "ID", reason: …}]
  add_faults: {catalog: DIR, reason: …}
  add_cases:  [{count: 20, partition: holdout, reason: …}]
  fresh_test: {old_cases: retire | train | validation, reason: …}
  about, categories, limits: new wording, weights or protocol`;

export default function (program: Command): void {
  withOptions(program.command('revise'), REVISE)
    .description("Start a release's next version, as a new testbed.")
    .option('--json', 'print the result as JSON')
    .addHelpText('after', `${CHANGES}\n${example('revise releases/1.0.0 --changes changes.yaml --out next')}`)
    .perform(async (options, { json }) => {
      const { revise } = await import('../../api/revise.js');
      const { revisedText } = await import('../text/versions.js');
      printResult(await revise({ ...options, ...supervision() }), json, revisedText);
    });
}
