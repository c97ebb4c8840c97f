import { resolve } from 'node:path';
import { PLATFORM_FILES } from '../../contract/evidence.js';
import { shellWord } from '../../contract/shell-word.js';
import { isFile } from '../sandbox/toolchains.js';

/** A shell word, with the `>` or `--option=` that may stand before it. */
const WORD = /(>+\s*|--[\w-]+=)?((?:[^\s"';&|<>()]|"[^"]*"|'[^']*')+)/g;

const unquoted = (word: string) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2');

export function wordsOf(command: string): string[] {
  return [...command.matchAll(WORD)].map(([, , word = '']) => unquoted(word));
}

/** `python -m package` names no file, and looks for the package in the current folder. */
export function runsPythonModule(command: string): boolean {
  return /python[\d.]*["']?(\s+-\w+)*\s+-m\s/.test(command);
}

/**
 * A command is typed in the user's project, but starts in the case's folder. So each word that names a file
 * in one of `bases` is given its full path. Returns the new command and those files.
 */
export function anchorFiles(command: string, bases: readonly string[]): { command: string; files: string[] } {
  const files: string[] = [];
  const anchored = command.replace(WORD, (whole, before = '', word: string) => {
    const name = unquoted(word);
    const isEvidence = PLATFORM_FILES.some((file) => name === file || name === `./${file}`);
    // A bare word is a program on the PATH or a plain argument, even if some file has that name.
    if (before.startsWith('>') || isEvidence || !/[./\\]/.test(name)) return whole;
    const file = bases.map((base) => resolve(base, name)).find(isFile);
    if (!file) return whole;
    files.push(file);
    return before + shellWord(file);
  });
  return { command: anchored, files };
}
