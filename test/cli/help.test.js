import { expect, test } from 'vitest';
import { newProgram } from '../../cli/program.js';

const PARSED = new Error('The line was parsed, and its action is not to run.');

const everyCommand = (command) => [command, ...command.commands.flatMap(everyCommand)];
const nameOf = (command) => (command.parent ? `${nameOf(command.parent)} ${command.name()}` : command.name());

function examplesOf(command) {
  let help = '';
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  return help.split('\nExample:\n')[1]?.match(/faultbed .+/g) ?? [];
}

/** Parses a command line as the real program does, and gives the name of the command that would have run. */
async function commandRunBy(line) {
  const program = newProgram();
  let reached;
  for (const command of everyCommand(program)) command.configureOutput({ writeErr: () => {} });
  program.hook('preAction', (_, command) => {
    reached = nameOf(command);
    throw PARSED;
  });
  const words = line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''));
  await expect(program.parseAsync(words.slice(1), { from: 'user' }), line).rejects.toBe(PARSED);
  return reached;
}

test("every command's help has an example of that command, and every example parses", async () => {
  const commands = everyCommand(newProgram());
  expect(commands.map(nameOf)).toEqual(expect.arrayContaining(['faultbed run', 'faultbed systems infer']));
  for (const command of commands) {
    const reached = [];
    for (const line of examplesOf(command)) reached.push(await commandRunBy(line));
    expect(reached, nameOf(command)).toContainEqual(expect.stringMatching(`^${nameOf(command)}( |$)`));
  }
});

test('the help lists every command once, by job, and begins with the five that a newcomer needs', () => {
  const program = newProgram();
  const [, ...groups] = program.helpInformation().split('\n\n').slice(2);
  const names = groups.map((group) => group.match(/(?<=^ {2})\w+/gm));
  expect(names[0]).toEqual(['demo', 'generate', 'run', 'score', 'compare']);
  expect(names.pop(), 'A new command needs a place in cli/command-groups.ts').toEqual(['help']);
  expect(names.flat()).toEqual(program.commands.map((command) => command.name()));
});
