import { type Command, Option } from 'commander';

/** The options of every command that scores stored runs. */
export function scoringOptions(command: Command): Command {
  return command
    .option('--testbed <dir>', 'where the labels are, if not at the path that the run recorded')
    .addOption(
      new Option('--origin <origin>', 'the cases to score where a testbed has both kinds (default: simulated)').choices(
        ['simulated', 'collected'],
      ),
    )
    .option('--json', 'print the result as JSON');
}
