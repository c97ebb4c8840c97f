import { Command } from 'commander';
import { PACKAGE_VERSION } from '../contract/package.js';
import { example } from './arguments.js';
import { groupCommands } from './command-groups.js';
import { COMMANDS } from './command-list.js';

/** The `faultbed` command, with a subcommand for each file in commands/. */
export function newProgram(): Command {
  const program = new Command('faultbed')
    .description('Generate verified microservice incidents, and score root-cause agents on them.')
    .version(PACKAGE_VERSION)
    .showSuggestionAfterError()
    .exitOverride()
    .addHelpText(
      'after',
      example('generate --spec demo --out testbed', 'run testbed --agent n-sigma --out run', 'score run'),
    );

  // Each command's file loads its operation and its text only when it runs, which keeps --help quick.
  for (const addCommand of COMMANDS) addCommand(program);
  groupCommands(program);
  return program;
}
