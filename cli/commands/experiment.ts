import type { Command } from 'commander';
import { AGENT, MODEL_AGENT, WAYS_IN } from '../../contract/options/agent.js';
import type { Declarations, OptionsOf } from '../../contract/options/declaration.js';
import { EXPERIMENT } from '../../contract/options/running.js';
import { example } from '../arguments.js';
import { supervision } from '../terminal.js';
import { withOptions } from '../with-options.js';
import { withVerdict } from '../with-verdict.js';

// Answers made elsewhere cannot be interleaved.
const { answers, ...REFERENCE } = AGENT;
const CHANGED = Object.fromEntries(
  Object.entries(REFERENCE as Declarations).map(([name, { flag, ...option }]) => [
    name,
    { ...option, flag: flag?.replace('--', '--changed-'), hidden: true },
  ]),
) as Declarations;

type Agent = OptionsOf<typeof REFERENCE>;

function changedAgent(reference: Agent, changes: Agent): Agent {
  const ways = Object.keys(WAYS_IN);
  // Another program or model is another agent, which does not take over the reference's name.
  const replaced = ways.some((way) => way in changes) ? [...ways, 'name', 'agentVersion'] : [];
  if ('agent' in changes || 'command' in changes) replaced.push(...Object.keys(MODEL_AGENT));
  return { ...reference, ...Object.fromEntries(replaced.map((name) => [name, undefined])), ...changes };
}

export default function (program: Command): void {
  const declared = { ...EXPERIMENT, reference: { flags: REFERENCE }, changed: { flags: CHANGED } };
  withVerdict(withOptions(program.command('experiment'), declared))
    .description('Run a reference and a changed agent on the same cases, interleaved at random, and compare them.')
    .option('--json', 'print the comparison as JSON')
    .addHelpText(
      'after',
      '\nThe options describe the reference agent. The changed agent is the same, except for those that you give\nagain with "changed-": --changed-command, --changed-model, --changed-scaffold, --changed-name and so on.',
    )
    .addHelpText(
      'after',
      example(
        'experiment testbed --command "python old.py" --changed-command "python new.py" --out experiment',
        'experiment testbed --model qwen3 --base-url http://localhost:8080/v1 --changed-scaffold digest --out experiment',
      ),
    )
    .perform(async ({ reference = {}, changed = {}, ...options }, flags) => {
      const { experiment } = await import('../../api/experiment.js');
      const { reportVerdict } = await import('../verdict.js');
      const agents = { reference, changed: changedAgent(reference, changed) };
      reportVerdict(await experiment({ ...options, ...agents, ...supervision() }), flags);
    });
}
