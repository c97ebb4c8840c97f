import { Command, Option, type OptionValues } from 'commander';
import { example } from '../arguments.js';
import { agentOptions, attemptOptions, MODEL_GROUP, runSettings } from '../run-options.js';
import { gateOptions } from '../scoring-options.js';
import { supervision } from '../terminal.js';

const WAYS_IN = ['agent', 'command', 'model'];
const describing = agentOptions(new Command()).options.filter(({ long }) => long !== '--answers');
const MODEL_SETTINGS = describing
  .filter(({ helpGroupHeading }) => helpGroupHeading === MODEL_GROUP)
  .map((option) => option.attributeName());
const counterpart = ({ flags }: Option) => new Option(flags.replace(/^--(no-)?/, '--$1changed-'));

export default function (program: Command): void {
  const command = program
    .command('experiment')
    .description('Run a reference and a changed agent on the same cases, interleaved at random, and compare them.')
    .argument('<testbed>', 'a testbed or a release')
    .requiredOption('--out <dir>', 'the folder for the two runs, reference/ and changed/')
    .option('--json', 'print the comparison as JSON');
  gateOptions(command);
  for (const option of describing) {
    const changed = Object.assign(counterpart(option), { parseArg: option.parseArg });
    command.addOption(option).addOption(changed.hideHelp());
  }
  attemptOptions(command)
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
    .action(async (testbed: string, flags) => {
      const { experiment } = await import('../../api/experiment.js');
      const { reportVerdict } = await import('../verdict.js');
      reportVerdict(
        await experiment({ ...runSettings(flags), ...agentsOf(flags), testbed, out: flags.out, ...supervision() }),
        flags,
      );
    });
}

function agentsOf(flags: OptionValues): { reference: OptionValues; changed: OptionValues } {
  const given = (flagOf: (option: Option) => Option) =>
    Object.fromEntries(describing.map((option) => [option.attributeName(), flags[flagOf(option).attributeName()]]));
  const reference = given((option) => option);
  const changes = Object.fromEntries(Object.entries(given(counterpart)).filter(([, value]) => value !== undefined));
  // Another program or model is another agent, which does not take over the reference's name.
  const replaced = WAYS_IN.some((way) => way in changes) ? [...WAYS_IN, 'name', 'agentVersion'] : [];
  if ('agent' in changes || 'command' in changes) replaced.push(...MODEL_SETTINGS);
  const changed = { ...reference, ...Object.fromEntries(replaced.map((key) => [key, undefined])), ...changes };
  return { reference: { ...reference, mounts: reference.mount }, changed: { ...changed, mounts: changed.mount } };
}
