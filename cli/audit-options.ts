import { type Command, InvalidArgumentError } from 'commander';
import { positiveInteger } from './arguments.js';

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text.trim())) throw new InvalidArgumentError('It must be a whole number of 0 or more.');
  return Number(text);
}

/** The flags of the audit, which `freeze` makes too. */
export function withAuditOptions(command: Command): Command {
  return command
    .option('--runs <run...>', 'runs of this testbed, to list the cases that every agent fails or passes')
    .option('--agent <name>', 'the built-in agent that is given shuffled evidence (default: investigator)')
    .option(
      '--training-cases <n>',
      'cases to generate for the learner; 0 for none (default: two for each fault, up to a third of the testbed)',
      wholeNumber,
    )
    .option('--workers <n>', 'cases at once (default: one for each core)', positiveInteger);
}
