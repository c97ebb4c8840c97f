import { Argument, type Command, Option, type OptionValues } from 'commander';
import type { Declaration, Declarations, OptionsOf, ValueName } from '../contract/options/declaration.js';
import { positiveInteger, positiveNumber, repeatable, wholeNumber } from './arguments.js';

const PARSERS: Partial<Record<ValueName, (text: string, earlier?: string[]) => unknown>> = {
  list: repeatable,
  number: Number,
  amount: positiveNumber,
  count: positiveInteger,
  whole: wholeNumber,
};

/** Gives what the command line said, once it has been parsed. */
type Reader = () => unknown;

function addArgument(command: Command, name: string, { help, preset }: Declaration): Reader {
  const place = command.registeredArguments.length;
  command.addArgument(new Argument(name, help).default(preset));
  return () => command.processedArgs[place];
}

function addFlag(command: Command, flag: string, declaration: Declaration): Reader {
  const { help, type = 'text', required, preset, variable, negation, heading, hidden = false } = declaration;
  const option = new Option(flag, help).default(preset).makeOptionMandatory(Boolean(required && !preset));
  const parser = typeof type === 'string' && !option.variadic && PARSERS[type];
  if (parser) option.argParser(parser as (text: string) => unknown);
  if (Array.isArray(type)) option.choices(type);
  if (variable) option.env(variable);
  for (const form of negation ? [option, new Option(flag.replace('--', '--no-'), negation)] : [option]) {
    if (heading) form.helpGroup(heading);
    command.addOption(form.hideHelp(hidden));
  }
  return () => {
    const value = command.getOptionValue(option.attributeName());
    // Commander gives true for a `--no-` flag that was left out, which would override the operation's own default.
    return option.negate && value ? undefined : value;
  };
}

function addAll(command: Command, declared: Declarations, nested = false): Reader {
  const readers = Object.entries(declared).map(([name, whole]): [string, Reader | undefined] => {
    const { required, ...optional } = whole;
    if (whole.flags) return [name, addAll(command, whole.flags, true)];
    if (whole.argument) return [name, addArgument(command, whole.argument, whole)];
    return [name, whole.flag ? addFlag(command, whole.flag, nested ? optional : whole) : undefined];
  });
  return () =>
    Object.fromEntries(readers.map(([name, read]) => [name, read?.()]).filter(([, value]) => value !== undefined));
}

/**
 * Gives a command the arguments and flags of an operation. `perform` then takes the place of commander's `action`.
 * It is handed the operation's options, and all the flags, for those such as `--json` that only shape the output.
 */
export function withOptions<const Declared extends Declarations>(command: Command, declared: Declared) {
  const read = addAll(command, declared);
  return Object.assign(command, {
    perform(action: (options: OptionsOf<Declared>, flags: OptionValues, command: Command) => Promise<void>): void {
      command.action(() => action(read() as OptionsOf<Declared>, command.opts(), command));
    },
  });
}
