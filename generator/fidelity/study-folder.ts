import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../contract/errors.js';
import { type FidelitySettings, faultPairsSchema, fidelitySettingsSchema, type Pair } from '../../contract/fidelity.js';
import { FORMAT_VERSION } from '../../contract/format.js';
import { readJson, writeJson } from '../../contract/json-files.js';
import { isLockFile } from '../../jobs/folder-lock.js';

const SETTINGS_FILE = 'fidelity.json';

/** Where the pairs are kept as they finish, so that a study can be resumed. */
export class StudyFolder {
  /** Writes nothing. It refuses a folder that holds anything else, or a study with other settings. */
  constructor(
    private readonly dir: string,
    private readonly settings: FidelitySettings,
  ) {
    const found = statSync(dir, { throwIfNoEntry: false });
    if (found?.isDirectory() && existsSync(join(dir, SETTINGS_FILE))) {
      const begun: Record<string, unknown> = readJson(join(dir, SETTINGS_FILE), fidelitySettingsSchema);
      const [differing] = Object.entries(settings).find(([name, value]) => begun[name] !== value) ?? [];
      if (!differing) return;
      throw new InputError(
        `${dir} was begun with another ${differing.replace('_digest', '').replace('_', ' ')}, and it is left as it is. Give the same settings to resume it, or choose another --out.`,
      );
    }
    const leftover = (name: string) => isLockFile(name) || name.startsWith(`${SETTINGS_FILE}.`);
    if (!found || (found.isDirectory() && readdirSync(dir).every(leftover))) return;
    throw new InputError(
      `${dir} already holds something that "fidelity" did not write, and it is left as it is. Choose another --out.`,
    );
  }

  begin(): void {
    writeJson(join(this.dir, SETTINGS_FILE), this.settings);
    mkdirSync(join(this.dir, 'faults'), { recursive: true });
  }

  pairsOf(fault: string): Pair[] {
    return existsSync(this.pathOf(fault)) ? readJson(this.pathOf(fault), faultPairsSchema).pairs : [];
  }

  add(fault: string, pair: Pair): void {
    writeJson(this.pathOf(fault), { format_version: FORMAT_VERSION, pairs: [...this.pairsOf(fault), pair] });
  }

  private pathOf(fault: string): string {
    return join(this.dir, 'faults', `${fault}.json`);
  }
}
