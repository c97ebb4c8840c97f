import type { Command } from 'commander';
import { SERVE } from '../../contract/options/running.js';
import { example } from '../arguments.js';
import { interruption, supervision, table } from '../terminal.js';
import { withOptions } from '../with-options.js';

export default function (program: Command): void {
  withOptions(program.command('serve'), SERVE)
    .description(
      'Serve one case as Prometheus, Loki, Tempo, Jaeger, Grafana and Kubernetes, on loopback, until stopped.',
    )
    .option('--json', 'print the addresses as one line of JSON')
    .addHelpText('after', example('serve testbed --case 3fa94c0d27b1e586'))
    .perform(async (options, { json }) => {
      const { serve } = await import('../../api/serve.js');
      const { IncompleteError } = await import('../../contract/errors.js');
      const { endpoints, ended } = await serve({ ...options, ...supervision() });
      console.log(json ? JSON.stringify(endpoints) : `${table(Object.entries(endpoints))}\nCtrl-C stops the servers.`);
      await ended;
      interruption.throwIfAborted();
      throw new IncompleteError("The case's server ended.");
    });
}
