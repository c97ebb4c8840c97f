import { readFileSync } from 'node:fs';
import type Dockerode from 'dockerode';
import { execa } from 'execa';
import { InputError } from '../../contract/errors.js';
import { packagePath } from '../../contract/package.js';
import type { Supervision } from '../../contract/progress.js';
import { follow, hasImage, withArchive } from './build-image.js';

export const DOCKERFILE = packagePath('docker', 'Dockerfile');
const HOST_IMAGE = { repo: 'faultbed-node', tag: `${process.versions.node}-${process.arch}` };
const HOST_TAG = `${HOST_IMAGE.repo}:${HOST_IMAGE.tag}`;

/**
 * An image that holds Node: the one that FAULTBED_NODE_IMAGE or else the Dockerfile names or, if that is "host" or
 * cannot be pulled, one made of this machine's own Node.
 */
export async function nodeImage(engine: Dockerode, { signal, onNotice }: Supervision): Promise<string> {
  const chosen = process.env.FAULTBED_NODE_IMAGE;
  const wanted = chosen || (/^ARG NODE_IMAGE=(\S+)/m.exec(readFileSync(DOCKERFILE, 'utf8'))?.[1] as string);
  if (wanted !== 'host') {
    if (await hasImage(engine, wanted)) return wanted;
    if (!chosen && (await hasImage(engine, HOST_TAG))) return HOST_TAG;
    onNotice?.(`Pulling ${wanted}.`);
    try {
      // With no tag, the engine would pull every tag.
      const reference = /[:@][^/]+$/.test(wanted) ? wanted : `${wanted}:latest`;
      await follow(await engine.pull(reference, { abortSignal: signal }));
      return wanted;
    } catch (error) {
      signal?.throwIfAborted();
      onNotice?.(`Could not pull ${wanted}: ${(error as Error).message.trim()}`);
    }
  }
  if (!(await hasImage(engine, HOST_TAG))) {
    if (process.platform !== 'linux') {
      throw new InputError(
        'Containers need an image with Node, and only on Linux can one be made without a registry. Set FAULTBED_NODE_IMAGE to one that the engine has or can pull, or use --runtime virtual.',
      );
    }
    onNotice?.("Making an image of this machine's Node.");
    await importHostNode(engine);
  }
  return HOST_TAG;
}

/** An image from scratch: the running Node, and the libraries that it links to. */
async function importHostNode(engine: Dockerode): Promise<void> {
  const { stdout } = await execa('ldd', [process.execPath], { reject: false });
  const libraries = [...new Set(stdout.match(/\/.*?(?= \(0x| =>)/g))].map((path): [string, string] => [path, path]);
  await withArchive([['usr/local/bin/node', process.execPath], ...libraries], async (tar) =>
    follow(await engine.importImage(tar, HOST_IMAGE)),
  );
}
