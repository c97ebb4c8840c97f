// What a built package's command line accepts.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

/** Texts to try on each flag, which show what it takes and what it makes of it. */
const SAMPLES = ['text', '0', '1', '0.5'];

function* parsedSamples({ parseArg = (text) => text }) {
  for (const text of SAMPLES) {
    try {
      const value = parseArg(text);
      if (!Number.isNaN(value)) yield `reads ${text} as ${JSON.stringify(value)}`;
    } catch {
      // The flag refuses this sample, so there is no promise about it.
    }
  }
}

function flagFacts(option) {
  const value = option.required ? 'takes a value' : option.optional ? 'may take a value' : 'is a switch';
  return [
    value,
    option.short && `is also ${option.short}`,
    option.variadic && 'takes several',
    option.mandatory && 'is required',
    option.envVar && `is read from ${option.envVar}`,
    `defaults to ${JSON.stringify(option.defaultValue) ?? "the operation's own"}`,
    ...(option.argChoices?.map((choice) => `may be ${choice}`) ?? (option.required ? parsedSamples(option) : [])),
  ].flatMap((fact) => (fact ? `${option.long} ${fact}` : []));
}

function argumentFacts({ required, variadic, defaultValue }, i) {
  return [
    'is taken',
    required && 'is required',
    variadic && 'takes several',
    defaultValue && `defaults to ${defaultValue}`,
  ].flatMap((fact) => (fact ? `argument ${i + 1} ${fact}` : []));
}

function factsOf(command, name) {
  // Commander has no public way to ask which subcommand runs when none is named.
  const usual = command._defaultCommandName ? [`runs ${command._defaultCommandName} by default`] : [];
  const own = [...usual, ...command.registeredArguments.flatMap(argumentFacts), ...command.options.flatMap(flagFacts)];
  return [[`command ${name}`, own], ...command.commands.flatMap((sub) => factsOf(sub, `${name} ${sub.name()}`))];
}

export async function commandFacts(root) {
  const { newProgram } = await import(pathToFileURL(join(root, 'dist', 'cli', 'program.js')).href);
  return factsOf(newProgram(), 'faultbed');
}
