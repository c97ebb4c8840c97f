import type { Command } from 'commander';

export default function (program: Command): void {
  program.command('generate');
}
