import type { Command } from 'commander';
import { example, positiveInteger } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';

export default function (program: Command): void {
  program
    .command('demo')
    .description('Generate a small testbed, score the built-in agents on it, and write a report')
    .option('--out <dir>', 'the folder for the testbed, the runs and the report (default: out/demo)')
    .option('--cases <n>', "how many cases to make, instead of the demo spec's number", positiveInteger)
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('demo'))
    .action(async ({ json, ...options }) => {
      const [{ demo }, { demoText }] = await Promise.all([import('../../api/demo.js'), import('../text/demo.js')]);
      printResult(await demo({ ...options, ...supervision() }), json, demoText);
    });
}
