import type { Command } from 'commander';
import { WORKER } from '../../contract/options/machine.js';
import { example } from '../arguments.js';
import { tuneHeapForCases } from '../heap.js';
import { supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('worker'), WORKER)
    .description('Do the jobs of "generate --redis" and "run --redis" on this machine, until stopped.')
    .addHelpText('after', example('worker --redis redis://localhost:6379'))
    .hook('preAction', tuneHeapForCases)
    .perform(async (options) => {
      const { worker } = await import('../../api/worker.js');
      await worker({ ...options, ...supervision() });
    });
}
