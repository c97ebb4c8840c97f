import { type Command, Option } from 'commander';
import { example, positiveInteger, repeatable } from '../arguments.js';
import { tuneHeapForCases } from '../heap.js';
import { supervision } from '../terminal.js';

export default function (program: Command): void {
  program
    .command('worker')
    .description('Do the jobs of "generate --redis" and "run --redis" on this machine, until stopped.')
    .addOption(new Option('--redis <url>', 'the Redis or Valkey server').env('FAULTBED_REDIS').makeOptionMandatory())
    .option('--workers <n>', 'jobs at once (default: one for each core)', positiveInteger)
    .option('--catalog <dir>', 'this machine\'s copy of the catalog that "generate" is given')
    .option('--allow-commands', 'run the command and module agents named by anyone who can write to that Redis')
    .option(
      '--allow-base-url <url>',
      "a model server that may be called with this machine's keys; may be repeated",
      repeatable,
    )
    .addHelpText('after', example('worker --redis redis://localhost:6379'))
    .hook('preAction', tuneHeapForCases)
    .action(async ({ allowBaseUrl, ...options }) => {
      const { worker } = await import('../../api/worker.js');
      await worker({ ...options, allowBaseUrls: allowBaseUrl, ...supervision() });
    });
}
