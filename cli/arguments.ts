import { InvalidArgumentError } from 'commander';

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text.trim())) throw new InvalidArgumentError('It must be a whole number of 1 or more.');
  return Number(text);
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text.trim())) throw new InvalidArgumentError('It must be a whole number of 0 or more.');
  return Number(text);
}

export function positiveNumber(text: string): number {
  const value = Number(text);
  if (!(Number.isFinite(value) && value > 0)) throw new InvalidArgumentError('It must be a number above 0.');
  return value;
}

/** Collects an option that may be given several times. */
export function repeatable(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

export function example(...commands: string[]): string {
  return `\nExample:\n${commands.map((command) => `  faultbed ${command}`).join('\n')}`;
}
