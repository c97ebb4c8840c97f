import type { Command } from 'commander';
import { SUITE } from '../../contract/options/versions.js';
import { example } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('suite'), SUITE)
    .description('Split off the cases that agents have mastered, as a regression suite.')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('suite releases/1.0.0 runs/mine runs/theirs --out regression'))
    .perform(async (options, { json }) => {
      const { suite } = await import('../../api/suite.js');
      const { suiteText } = await import('../text/versions.js');
      printResult(await suite({ ...options, ...supervision() }), json, suiteText);
    });
}
