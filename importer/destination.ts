import { createHmac, randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { IMPORT_KEY_FILE } from '../contract/collected.js';
import { InputError } from '../contract/errors.js';
import { isFolder } from '../contract/folders.js';
import { refuseFrozen } from '../contract/integrity.js';
import { readText } from '../contract/json-files.js';
import { HiddenTestbed, PublicTestbed } from '../contract/testbed.js';
import { isLockFile, lockFolder } from '../jobs/folder-lock.js';

function openForChange(dir: string): { testbed: PublicTestbed; hidden: HiddenTestbed } {
  const testbed = new PublicTestbed(dir);
  refuseFrozen(testbed);
  const hidden = new HiddenTestbed(testbed);
  if (!hidden.present)
    throw new InputError(`${dir}: only the public half is here. Give the whole testbed, with hidden/.`);
  return { testbed, hidden };
}

/** The folder that an import writes to. Nothing in it changes until every input has been read. */
export class Destination {
  readonly existing: ReturnType<typeof openForChange> | undefined;
  readonly key: string;
  readonly staging: string;
  private readonly keyPath: string;
  private readonly madeFolder: boolean;
  private readonly madeKey: boolean;
  private readonly unlock: () => void;

  constructor(
    readonly dir: string,
    seed: string | undefined,
  ) {
    this.keyPath = join(dir, 'hidden', IMPORT_KEY_FILE);
    this.staging = join(dir, 'hidden', 'importing');
    this.madeFolder = !existsSync(dir);
    const taken = new InputError(`${dir} holds something that is not a finished testbed. Choose another --out.`);
    if (!this.madeFolder && !isFolder(dir)) throw taken;
    this.unlock = lockFolder(dir);
    try {
      this.existing = existsSync(join(dir, 'public', 'index.jsonl')) ? openForChange(dir) : undefined;
      this.madeKey = !existsSync(this.keyPath);
      // With a key and no index, it is a first import that was killed.
      if (!this.existing && this.madeKey && !readdirSync(dir).every(isLockFile)) throw taken;
      this.key = this.madeKey ? (seed ?? randomBytes(16).toString('hex')) : readText(this.keyPath);
      if (seed !== undefined && seed !== this.key)
        throw new InputError(`${dir} was imported with another seed. Leave --seed out.`);
      rmSync(this.staging, { recursive: true, force: true });
      mkdirSync(this.staging, { recursive: true });
      if (this.madeKey) writeFileSync(this.keyPath, this.key);
    } catch (error) {
      this.unlock();
      throw error;
    }
  }

  /** An id that tells nothing of what it is made from. */
  idOf(...parts: string[]): string {
    return createHmac('sha256', this.key).update(JSON.stringify(parts)).digest('hex').slice(0, 16);
  }

  /** If nothing was written, this leaves the folder as it was found. */
  close(written: boolean): void {
    const leftovers = this.existing ? [this.keyPath] : ['hidden', 'public'].map((half) => join(this.dir, half));
    for (const path of [this.staging, ...(!written && this.madeKey ? leftovers : [])])
      rmSync(path, { recursive: true, force: true });
    this.unlock();
    if (!written && this.madeFolder) rmSync(this.dir, { recursive: true, force: true });
  }
}
