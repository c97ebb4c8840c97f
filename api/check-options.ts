import { InputError, unknownName } from '../contract/errors.js';
import type { Declarations } from '../contract/options/declaration.js';

/** Every operation accepts these, so that one object can be spread into any call. */
const SUPERVISION = ['signal', 'onProgress', 'onNotice'];

function check(options: unknown, declared: Declarations, of: string): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options))
    throw new InputError(`${of} takes an object of options.`);
  const inner = new Map(Object.entries(declared));
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || SUPERVISION.includes(name)) continue;
    const known = inner.get(name);
    if (!known) throw new InputError(`${of}: ${unknownOption(name, [...inner.keys()])}`);
    if (Number.isNaN(value)) throw new InputError(`${of}: ${name} is NaN.`);
    if (name === 'workers' && !(Number.isInteger(value) && value > 0))
      throw new InputError(`${of}: workers must be a whole number above 0.`);
    if (known.of) check(value, known.of, `${of}.${name}`);
  }
}

/** A flag's name is often the start of the option's, as with `budget` and `budgetUsd`. */
function unknownOption(name: string, known: string[]): string {
  const longer = known.filter((option) => option.startsWith(name));
  const hint = known.includes('protocol') ? ' Limits such as repeats and timeout_s go inside "protocol".' : '';
  return longer.length > 0 ? unknownName('option', name, longer) : unknownName('option', name, known) + hint;
}

/** A JavaScript caller has no compiler, and a misspelt budget that was passed over would be no budget. */
export function checked<Operation extends (options: never) => Promise<unknown>>(
  operation: Operation,
  declared: Declarations,
): Operation {
  const call = async (options: unknown = {}) => {
    check(options, declared, operation.name);
    return operation(options as never);
  };
  return call as unknown as Operation;
}
