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

/** The options of every command that ends in a verdict. */
export function gateOptions(command: Command): Command {
  return command
    .option('--gate <file>', 'the margin, ceilings and critical cases (default: a margin of five points)')
    .option('--markdown [file]', 'print the summary as Markdown, or append it to a file')
    .addHelpText('after', '\nExit codes: 0 PASS, 1 BLOCK, 2 bad input, 3 INCONCLUSIVE, 4 INCOMPARABLE.');
}
