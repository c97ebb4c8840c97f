import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import type Dockerode from 'dockerode';
import { create } from 'tar';
import { IncompleteError } from '../../contract/errors.js';
import { newScratch, removeScratch } from '../../jobs/scratch.js';
import { ignoreGone } from '../engine.js';

export async function hasImage(engine: Dockerode, tag: string): Promise<boolean> {
  return Boolean(await engine.getImage(tag).inspect().catch(ignoreGone));
}

/** Waits for a build or a pull. The engine reports their failure only in their progress. */
export async function follow(progress: NodeJS.ReadableStream): Promise<void> {
  for await (const line of createInterface({ input: progress })) {
    const message = line && JSON.parse(line).errorDetail?.message;
    if (message) throw new IncompleteError(`Docker: ${message}`);
  }
}

/** Gives `use` a tar stream of these files: each is a path in the archive, and the file to put there. */
export async function withArchive(files: [string, string][], use: (tar: Readable) => Promise<void>): Promise<void> {
  const dir = newScratch('faultbed-image');
  try {
    for (const [path, source] of files) cpSync(source, join(dir, path), { dereference: true });
    // Whatever the user's umask, the container's user must be able to read them.
    const onWriteEntry = ({ stat }: { stat?: { mode: number } | undefined }) => {
      if (stat) stat.mode |= 0o555;
    };
    await use(Readable.from(create({ cwd: dir, portable: true, onWriteEntry }, readdirSync(dir))));
  } finally {
    removeScratch(dir);
  }
}
