import type { Protocol } from '../../contract/benchmark.js';
import { InputError } from '../../contract/errors.js';
import type { PROGRAM_AGENT } from '../../contract/options/agent.js';
import type { OptionsOf } from '../../contract/options/declaration.js';
import type { Supervision } from '../../contract/progress.js';
import { appArmorRemedy, bubblewrapProblem } from '../sandbox/bubblewrap.js';
import type { SandboxKind } from '../sandbox/sandbox.js';

export interface SandboxChoice
  extends Pick<OptionsOf<typeof PROGRAM_AGENT>, 'sandbox' | 'image'>,
    Pick<Supervision, 'onNotice'> {}

/** The image is given by its id, since a tag can move while a run is paused. */
export async function chooseSandbox(
  { image, sandbox = image ? 'docker' : undefined, onNotice }: SandboxChoice,
  { network }: Protocol,
): Promise<{ sandbox: SandboxKind; image?: string }> {
  if (sandbox === 'docker') {
    if (!image)
      throw new InputError("--sandbox docker needs --image, with the agent's interpreter and libraries in it.");
    if (process.platform === 'win32') throw new InputError('On Windows, run --sandbox docker from WSL.');
    const { imageId, limitsMemory } = await import('../sandbox/container.js');
    const id = await imageId(image);
    if (!(await limitsMemory()))
      onNotice?.('Warning: this Docker engine cannot limit memory, so --max-memory is not held.');
    return { sandbox, image: id };
  }
  if (image) throw new InputError(`--image is for --sandbox docker, not --sandbox ${sandbox}.`);
  const problem = sandbox === 'none' ? '--sandbox none was given' : bubblewrapProblem();
  if (!problem) return { sandbox: 'bubblewrap' };
  const remedy = sandbox === 'none' ? '' : `\n${appArmorRemedy()}`.trimEnd();
  if (sandbox === 'bubblewrap')
    throw new InputError(`--sandbox: ${problem}. Use --sandbox docker or --sandbox none.${remedy}`);
  onNotice?.(
    `Warning: ${problem}, so the agent could read the labels${network ? '' : ' and use the network'}. The run is marked as unisolated. To isolate it, use bubblewrap or --sandbox docker --image IMAGE.${remedy}`,
  );
  return { sandbox: 'none' };
}
