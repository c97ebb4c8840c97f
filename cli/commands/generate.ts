import { type Command, Option } from 'commander';
import { example, positiveInteger, repeatable } from '../arguments.js';
import { tuneHeapForCases } from '../heap.js';
import { printResult, supervision } from '../terminal.js';

export default function (program: Command): void {
  program
    .command('generate')
    .description('Generate a testbed of verified incidents, or resume one')
    .requiredOption('--out <testbed>', 'the folder to write')
    .option('--spec <name|file>', 'demo, standard, smoke, or your own', 'demo')
    .option('--cases <n>', "how many cases to make, instead of the spec's number", positiveInteger)
    .option('--seed <secret>', 'makes the same testbed again; whoever knows it knows the labels (default: random)')
    .addOption(
      new Option('--runtime <name>', 'what runs the scenarios').choices(['virtual', 'docker']).default('virtual'),
    )
    .option('--catalog <dir>', 'a folder of your own faults, systems, mechanisms and specs')
    .option('--system <id>', 'draw only from this system (repeatable)', repeatable)
    .option('--fault <id>', 'draw only this fault (repeatable)', repeatable)
    .option('--workers <n>', 'cases made at once (default: one for each core)', positiveInteger)
    .option('--redis <url>', 'hand the cases to "faultbed worker" processes')
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      example(
        'generate --spec standard --out testbed',
        'generate --system shop --fault slow-query --cases 6 --out few',
      ),
    )
    .hook('preAction', tuneHeapForCases)
    .action(async ({ json, system, fault, ...options }) => {
      const [{ generate }, { generateText }] = await Promise.all([
        import('../../api/generate.js'),
        import('../text/generate.js'),
      ]);
      printResult(await generate({ ...options, systems: system, faults: fault, ...supervision() }), json, generateText);
    });
}
