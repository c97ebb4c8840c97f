import { readFileSync } from 'node:fs';
import type Dockerode from 'dockerode';
import { digestOf } from '../../contract/digest.js';
import { packagePath } from '../../contract/package.js';
import type { Supervision } from '../../contract/progress.js';
import { follow, hasImage, withArchive } from './build-image.js';
import { DOCKERFILE, nodeImage } from './node-image.js';

const FILES: [string, string][] = [
  ['Dockerfile', DOCKERFILE],
  ['service.cjs', packagePath('dist', 'docker', 'bundle', 'service.cjs')],
];

/** Builds the containers' image if the engine lacks it. Its tag is a digest of its content, so it is never stale. */
export async function serviceImage(engine: Dockerode, supervision: Supervision): Promise<string> {
  const base = await nodeImage(engine, supervision);
  const tag = `faultbed-service:${digestOf([base, ...FILES.map(([, path]) => readFileSync(path, 'utf8'))]).slice(0, 16)}`;
  if (await hasImage(engine, tag)) return tag;
  supervision.onNotice?.(`Building the image ${tag}.`);
  await withArchive(FILES, async (tar) =>
    follow(await engine.buildImage(tar, { t: tag, buildargs: { NODE_IMAGE: base }, forcerm: true })),
  );
  return tag;
}
