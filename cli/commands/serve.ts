import { once } from 'node:events';
import type { Command } from 'commander';
import type { Declarations, OptionsOf } from '../../contract/options/declaration.js';
import { SERVE } from '../../contract/options/running.js';
import { EPISODE_SERVER, EPISODES } from '../../contract/options/training.js';
import { example } from '../arguments.js';
import { tuneHeapForCases } from '../heap.js';
import { interruption, supervision, table } from '../terminal.js';
import { withOptions } from '../with-options.js';

const OPTIONS = {
  case: { help: SERVE.case.help, flag: SERVE.case.flag },
  episodes: { help: 'serve episodes to train on, over HTTP and MCP', flag: '--episodes', type: 'switch' },
  ...EPISODES,
  ...EPISODE_SERVER,
} as const satisfies Declarations;

type Options = OptionsOf<typeof OPTIONS>;

export default function (program: Command): void {
  withOptions(program.command('serve'), OPTIONS)
    .description(
      'Serve one case as Prometheus, Loki, Tempo, Jaeger, Grafana and Kubernetes, or episodes to train on, until stopped.',
    )
    .option('--json', 'print the addresses as one line of JSON')
    .addHelpText(
      'after',
      example('serve testbed --case 3fa94c0d27b1e586', 'serve --episodes --spec expert --port 8700'),
    )
    .perform((options, { json }) => (options.episodes ? serveEpisodes : serveCase)(options, json));
}

function announce(addresses: object, json: boolean, what: string): void {
  console.log(json ? JSON.stringify(addresses) : `${table(Object.entries(addresses))}\nCtrl-C stops the ${what}.`);
}

async function serveCase({ testbed, case: caseId, ...others }: Options, json: boolean): Promise<void> {
  const { IncompleteError, InputError } = await import('../../contract/errors.js');
  const [stray] = Object.keys(others) as (keyof typeof others)[];
  if (stray) throw new InputError(`${OPTIONS[stray].flag.split(' ')[0]} needs --episodes.`);
  if (testbed === undefined || caseId === undefined)
    throw new InputError('Give a testbed and --case to serve one case, or --episodes to train on many.');
  const { serve } = await import('../../api/serve.js');
  const { endpoints, ended } = await serve({ testbed, case: caseId, ...supervision() });
  announce(endpoints, json, 'servers');
  await ended;
  interruption.throwIfAborted();
  throw new IncompleteError("The case's server ended.");
}

async function serveEpisodes(options: Options, json: boolean): Promise<void> {
  const { InputError } = await import('../../contract/errors.js');
  if (options.case !== undefined) throw new InputError('Give --case or --episodes, and not both.');
  await tuneHeapForCases();
  const operation = await import('../../api/serve-episodes.js');
  const { url, token, close } = await operation.serveEpisodes({ ...options, ...supervision() });
  // One that the user chose is kept out of logs.
  const chosen = options.token ?? process.env.FAULTBED_TOKEN;
  announce({ url, ...(!chosen && { token }) }, json, 'server');
  if (!interruption.aborted) await once(interruption, 'abort');
  await close();
  interruption.throwIfAborted();
}
