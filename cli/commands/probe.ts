import type { Command } from 'commander';
import { PROBE } from '../../contract/options/releasing.js';
import { example } from '../arguments.js';
import { printResult, supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('probe'), PROBE)
    .description("Ask a model to complete a release's canary and log lines, and record the result.")
    .option('--json', 'print the result as JSON')
    .addHelpText('after', example('probe releases/1.0.0 --model qwen3 --base-url http://localhost:8080/v1'))
    .perform(async (options, { json }) => {
      const { probe } = await import('../../api/probe.js');
      const { probeText } = await import('../text/exposure.js');
      const result = await probe({ ...options, ...supervision() });
      printResult(result, json, probeText);
      if (result.result !== 'not-detected') process.exitCode = 1;
    });
}
