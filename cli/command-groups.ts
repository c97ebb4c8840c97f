import type { Command } from 'commander';

/** The order of `faultbed --help`, and each command's one line there. Its own help says more. */
const GROUPS: Record<string, Record<string, string>> = {
  'Start here:': {
    demo: 'Make a small testbed, score the built-in agents, write a report',
    generate: 'Make a testbed of verified incidents',
    run: "Run an agent on a testbed's cases",
    score: 'Score a run, with intervals and floors',
    compare: 'Compare two runs, with a verdict for CI',
  },
  'Look at results:': {
    report: 'Write a static site of runs',
    view: 'Browse a testbed, and follow its runs',
    leaderboard: 'Rank runs',
    judge: "Have a model grade a run's explanations",
  },
  'Develop and test an agent:': {
    experiment: 'Run two agents interleaved, and compare them',
    plan: 'Say how many cases and repeats a target needs',
    suite: 'Split off mastered cases as a regression suite',
    serve: 'Serve one case as Prometheus, Loki, Tempo and Kubernetes',
    mcp: "Serve one case's tools to an MCP client",
  },
  'Use your own systems, faults and incidents:': {
    init: 'Start a catalog',
    systems: 'Check a system, or infer one from traces',
    faults: 'List, start and try faults',
    import: 'Make cases of recorded incidents',
    review: 'Enter verdicts on imported labels',
  },
  'Release a testbed:': {
    audit: 'Test a testbed for leaks and shortcuts',
    freeze: 'Make a release, with a manifest and a card',
    verify: "Check a release's files, or reproduce them",
    pack: "Archive a release's public half",
    export: "Write cases in another tool's format",
  },
  'Keep a release up:': {
    revise: 'Start the next version',
    diff: 'List what changed between two versions',
    rescore: 'Carry a run over to a new release',
    bridge: 'Score the same agents on two releases',
    exposure: 'Show what was published, probed and submitted',
    probe: 'Ask whether a model has seen a release',
  },
  'Machines and runtimes:': {
    doctor: 'Say what this machine can do',
    worker: 'Do the jobs of commands that use --redis',
    fidelity: 'Compare the two runtimes, fault by fault',
  },
};

/** Lists the commands by job. One that is in no group comes last, beside `help`. */
export function groupCommands(program: Command): void {
  const order = Object.values(GROUPS).flatMap(Object.keys);
  const placeOf = (command: Command) => (order.includes(command.name()) ? order.indexOf(command.name()) : order.length);
  // Commander lists the groups in the order of this array, and has no other way to set it.
  (program.commands as Command[]).sort((a, b) => placeOf(a) - placeOf(b));
  for (const [heading, summaries] of Object.entries(GROUPS)) {
    for (const command of program.commands) {
      const summary = summaries[command.name()];
      if (summary) command.helpGroup(heading).summary(summary);
    }
  }
  program.configureHelp({ subcommandTerm: (command) => command.name() });
  program.commandsGroup('More:').helpCommand('help [command]', "Show a command's arguments, flags and examples");
}
