import { existsSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { shellWord } from '../../contract/shell-word.js';
import { isLabelSource } from '../sandbox/label-files.js';
import { isShared, isWithin, realPath } from '../sandbox/paths.js';
import { liesInPrivate } from '../sandbox/private-folders.js';
import { basicVariables } from '../sandbox/sandbox.js';
import { isFile } from '../sandbox/toolchains.js';
import type { Program } from './program.js';

const SHOWN_STDERR_CHARS = 2000;

/** The end of a failed program's standard error, and what to add if it names something that was kept from it. */
export function stderrWithAdvice({ spec, view, env }: Program, stderr: string): string {
  const tail = stderr.slice(-SHOWN_STDERR_CHARS).trim();
  const words = [
    ...new Set([...(tail.match(/[\w./@+-]*\w/g) ?? []), ...(tail.match(/(?<=')[^'\n]{1,250}(?=')/g) ?? [])]),
  ];
  const unseen = (path: string) =>
    view && !view.mounts.some(([dir]) => isWithin(realPath(path), dir)) && !/^\/(dev|proc)\//.test(path);
  const passed = { ...basicVariables(), ...env };

  const variables = words.filter(
    (word) => /^[A-Z][A-Z\d_]{2,}$/.test(word) && word in process.env && !(word in passed),
  );
  const paths = words.filter(
    (word) =>
      isAbsolute(word) &&
      existsSync(word) &&
      unseen(word) &&
      !isShared(word) &&
      !word.includes('faultbed-attempt-') &&
      !liesInPrivate(realPath(word)) &&
      !(isFile(word) && isLabelSource(word)),
  );
  const withheld = view?.withheld.filter((path) => words.some((word) => isWithin(resolve(spec.base, word), path)));
  const nearby =
    /no such file|ENOENT/i.test(tail) && !withheld?.length
      ? words.filter((word) => !isAbsolute(word) && isFile(join(spec.base, word)))
      : [];
  const advice = [
    ...variables.map((name) => `${name} is not passed to the agent. Add: --env ${name}`),
    ...paths.map((path) => `The sandbox does not show ${path}. Add: --mount ${shellWord(path)}`),
    ...(withheld ?? []).map(
      (path) => `The sandbox leaves out ${path}, which may hold labels. Keep what the agent needs apart from it.`,
    ),
    ...nearby.map(
      (name) => `The agent starts in the case's folder. Open ${name} by its path under $FAULTBED_AGENT_DIR.`,
    ),
  ];
  const python = ['.venv', 'venv'].map((name) => join(spec.base, name, 'bin', 'python')).find(isFile);
  if (python && !spec.image && /No module named/.test(tail)) {
    advice.push(`To use the project's virtualenv, begin the command with: ${shellWord(python)}`);
  }
  if (advice.length === 0 && /api.?key|authenticat|credential/i.test(tail) && spec.env.length === 0) {
    advice.push('No key is passed to the agent unless it is named. Add: --env NAME');
  }
  if (advice.length === 0 && view && /not found|no such file|no module named|cannot find|ENOENT/i.test(tail)) {
    const programs = spec.image ? "the image's programs" : 'the programs on the PATH (activate a virtualenv first)';
    advice.push(
      `The sandbox shows ${[programs, ...spec.shown].join(', ')}. For more, add --agent-dir DIR or --mount PATH.`,
    );
  }
  return [tail, ...advice].join('\n');
}
