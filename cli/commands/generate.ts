import type { Command } from 'commander';
import { GENERATE } from '../../contract/options/generating.js';
import { example } from '../arguments.js';
import { tuneHeapForCases } from '../heap.js';
import { printResult, supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('generate'), GENERATE)
    .description('Generate a testbed of verified incidents, or resume one')
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      example(
        'generate --spec standard --out testbed',
        'generate --system shop --fault slow-query --cases 6 --out few',
      ),
    )
    .hook('preAction', tuneHeapForCases)
    .perform(async (options, { json }) => {
      const [{ generate }, { generateText }] = await Promise.all([
        import('../../api/generate.js'),
        import('../text/generate.js'),
      ]);
      printResult(await generate({ ...options, ...supervision() }), json, generateText);
    });
}
