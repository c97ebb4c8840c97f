import type { Command } from 'commander';

/** The order of `faultbed --help`. */
const GROUPS = {
  'Start here:': ['demo', 'generate', 'run', 'score', 'compare'],
  'Look at results:': ['report', 'view', 'leaderboard', 'judge'],
  'Develop and test an agent:': ['experiment', 'plan', 'suite', 'mcp'],
  'Use your own systems, faults and incidents:': ['init', 'systems', 'faults', 'import', 'review'],
  'Release a testbed:': ['audit', 'freeze', 'verify', 'pack', 'export'],
  'Keep a release up:': ['revise', 'diff', 'rescore', 'bridge', 'exposure', 'probe'],
  'Machines and runtimes:': ['doctor', 'worker', 'fidelity'],
};

/** Lists the commands by job. One that is in no group comes last, beside `help`. */
export function groupCommands(program: Command): void {
  const order = Object.values(GROUPS).flat();
  const placeOf = (command: Command) => (order.includes(command.name()) ? order.indexOf(command.name()) : order.length);
  // Commander lists the groups in the order of this array, and has no other way to set it.
  (program.commands as Command[]).sort((a, b) => placeOf(a) - placeOf(b));
  for (const [heading, names] of Object.entries(GROUPS)) {
    for (const command of program.commands) if (names.includes(command.name())) command.helpGroup(heading);
  }
  program.commandsGroup('More:').helpCommand(true);
}
