import type { Command } from 'commander';
import { DEMO } from '../../contract/options/generating.js';
import { example } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('demo'), DEMO)
    .description('Generate a small testbed, score the built-in agents on it, and write a report')
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('demo'))
    .perform(async (options, { json }) => {
      const [{ demo }, { demoText }] = await Promise.all([import('../../api/demo.js'), import('../text/demo.js')]);
      printResult(await demo({ ...options, ...supervision() }), json, demoText);
    });
}
