import Dockerode from 'dockerode';
import { getContainerRuntimeClient } from 'testcontainers';
import { InputError } from '../contract/errors.js';

const PING_TIMEOUT_MS = 30_000;
const REMEDY = 'or use the virtual runtime, which needs no Docker: --runtime virtual.';

/** The engine that testcontainers starts containers on. */
export async function findEngine(): Promise<Dockerode> {
  const named = process.env.DOCKER_HOST;
  let client: Awaited<ReturnType<typeof getContainerRuntimeClient>>;
  try {
    // If the engine that the user named is down, testcontainers would quietly go on to another.
    if (named) await new Dockerode({ timeout: PING_TIMEOUT_MS }).ping();
    client = await getContainerRuntimeClient();
  } catch (error) {
    const where = named ? ` at DOCKER_HOST=${named} (${(error as Error).message})` : '';
    throw new InputError(
      `No Docker engine answers${where}. Start one that your user may use, set DOCKER_HOST to its socket, ${REMEDY}`,
    );
  }
  const engine = client.container.dockerode;
  const { OSType, CpuCfsQuota, MemoryLimit } = await engine.info();
  if (OSType !== 'linux') {
    throw new InputError(`The Docker engine runs ${OSType} containers. Switch it to Linux containers, ${REMEDY}`);
  }
  if (!CpuCfsQuota || !MemoryLimit) {
    throw new InputError(
      `The Docker engine cannot limit CPU and memory. If it is rootless, delegate the cpu and memory cgroup controllers to it, ${REMEDY}`,
    );
  }
  return engine;
}

/** For `.catch`: lets pass the engine's "no such thing" and "not in that state". */
export function ignoreGone(error: unknown): void {
  const { statusCode } = error as { statusCode?: number };
  if (statusCode !== 404 && statusCode !== 409) throw error;
}
