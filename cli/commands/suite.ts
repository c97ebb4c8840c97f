import type { Command } from 'commander';
import { example } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';

export default function (program: Command): void {
  program
    .command('suite')
    .description('Split off the cases that agents have mastered, as a regression suite.')
    .argument('<testbed>', 'a testbed or a release, with its hidden half; it keeps all its cases')
    .argument('<run...>', 'a case is mastered if every attempt of every one of these passed it')
    .requiredOption('--out <testbed>', 'a new folder')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('suite releases/1.0.0 runs/mine runs/theirs --out regression'))
    .action(async (testbed: string, runs: string[], flags) => {
      const { suite } = await import('../../api/suite.js');
      const { suiteText } = await import('../text/versions.js');
      printResult(await suite({ ...flags, testbed, runs, ...supervision() }), flags.json, suiteText);
    });
}
