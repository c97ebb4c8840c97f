import { execa, type Options } from 'execa';
import { packagePath } from '../../contract/package.js';

export interface Cost {
  seconds: number;
  /** The peak resident memory of the whole process, its threads included. */
  peakBytes: number;
}

export const BIN = packagePath('bin', 'faultbed.js');

/** The wall time of a program, from its start to its exit. It must succeed. */
export async function secondsOf(program: string, args: string[], options: Options = {}): Promise<number> {
  return (await execa(program, args, options)).durationMs / 1000;
}

/** Runs the command as a user would, in a process of its own. */
export async function costOf(args: string[], bin = BIN): Promise<Cost> {
  const preload = new URL('print-peak-memory.js', import.meta.url).href;
  const { durationMs, stdout } = await execa(process.execPath, ['--import', preload, bin, ...args], { lines: true });
  return { seconds: durationMs / 1000, peakBytes: Number(stdout.at(-1)) };
}
