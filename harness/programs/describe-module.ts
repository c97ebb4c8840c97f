import { z } from 'zod';
import type { Protocol } from '../../contract/benchmark.js';
import { InputError } from '../../contract/errors.js';
import { parseJson } from '../../contract/json-files.js';
import type { Supervision } from '../../contract/progress.js';
import { redactor } from '../running/redact.js';
import { stderrWithAdvice } from './advice.js';
import { AttemptFolder } from './attempt-folder.js';
import { type ProgramSpec, prepareProgram } from './program.js';

const LOAD_TIMEOUT_MS = 120_000;

const declarationSchema = z.object({
  name: z.string().min(1).optional(),
  version: z.coerce.string().optional(),
  model: z.string().optional(),
  usesCatalog: z.boolean().optional(),
});

/** Loads a module once, in its sandbox, to learn what it declares and to find a broken one before the run begins. */
export async function describeModule(spec: ProgramSpec, fileName: string, protocol: Protocol, { signal }: Supervision) {
  const program = await prepareProgram(spec);
  const folder = new AttemptFolder();
  try {
    const { exitCode, stdout, stderr } = await program.sandbox({
      command: `${program.command} --describe`,
      folder: folder.path,
      cwd: folder.path,
      env: program.env,
      protocol,
      signal: AbortSignal.any([AbortSignal.timeout(LOAD_TIMEOUT_MS), ...(signal ? [signal] : [])]),
    });
    signal?.throwIfAborted();
    if (exitCode !== 0) {
      const why = stderrWithAdvice(program, stderr) || 'It ran out of time or memory.';
      throw new InputError(redactor(spec.env)(`${spec.module} could not be loaded.\n${why}`));
    }
    const declared = parseJson(stdout.trim().split('\n').at(-1) ?? '', declarationSchema, `${spec.module}`);
    const { name = fileName, version = null, model = null, usesCatalog = null } = declared;
    return { name, version, model, uses_catalog: usesCatalog };
  } finally {
    folder.remove();
    program.view?.close();
  }
}
