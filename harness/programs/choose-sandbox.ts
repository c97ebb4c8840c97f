import type { Protocol } from '../../contract/benchmark.js';
import { InputError } from '../../contract/errors.js';
import type { PROGRAM_AGENT } from '../../contract/options/agent.js';
import type { OptionsOf } from '../../contract/options/declaration.js';
import type { Supervision } from '../../contract/progress.js';
import { bubblewrapProblem } from '../sandbox/bubblewrap.js';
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
    const { imageId } = await import('../sandbox/container.js');
    return { sandbox, image: await imageId(image) };
  }
  if (image) throw new InputError(`--image is for --sandbox docker, not --sandbox ${sandbox}.`);
  const problem = sandbox === 'none' ? '--sandbox none was given' : bubblewrapProblem();
  if (!problem) return { sandbox: 'bubblewrap' };
  if (sandbox === 'bubblewrap') throw new InputError(`--sandbox: ${problem}. Use --sandbox docker or --sandbox none.`);
  onNotice?.(
    `Warning: ${problem}, so the agent could read the labels${network ? '' : ' and use the network'}. The run is marked as unisolated. To isolate it, use bubblewrap or --sandbox docker --image IMAGE.`,
  );
  return { sandbox: 'none' };
}
