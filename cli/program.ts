import { readdirSync } from 'node:fs';
import { extname } from 'node:path';
import { Command } from 'commander';
import { PACKAGE_VERSION } from '../contract/package.js';
import { example } from './arguments.js';

/** The `faultbed` command, with a subcommand for each file in commands/. */
export async function newProgram(): Promise<Command> {
  const program = new Command('faultbed')
    .description('Generate verified microservice incidents, and score root-cause agents on them.')
    .version(PACKAGE_VERSION)
    .showSuggestionAfterError()
    .exitOverride()
    .addHelpText(
      'after',
      example('generate --spec demo --out testbed', 'run testbed --agent n-sigma --out run', 'score run'),
    );

  // Each command's file loads its operation only when it runs, which keeps --help quick.
  const folder = new URL('commands/', import.meta.url);
  const files = readdirSync(folder).filter((file) => extname(file) === extname(import.meta.url));
  for (const command of await Promise.all(files.map((file) => import(new URL(file, folder).href)))) {
    command.default(program);
  }
  return program;
}
