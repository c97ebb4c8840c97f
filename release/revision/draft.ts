import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Benchmark } from '../../contract/benchmark.js';
import type { Rejection } from '../../contract/case-record.js';
import { FORMAT_VERSION } from '../../contract/format.js';
import type { Generation } from '../../contract/generation.js';
import { writeJson, writeJsonLines } from '../../contract/json-files.js';
import type { Label } from '../../contract/label.js';
import { PARENT_FILE, REVISIONS_FILE, type Revision, readRevisions } from '../../contract/revision.js';
import { finishTestbed } from '../../contract/testbed-writer.js';
import { copyUnfrozen, type Release } from '../copy-testbed.js';
import { generationsOf } from '../provenance.js';
import { exposedFamilies } from '../succession.js';

export interface DraftCase {
  label: Label;
  sha256: string;
}

/** The next version of a release, while it is being changed in `dir`. */
export class Draft {
  benchmark: Benchmark;
  readonly cases: Map<string, DraftCase>;
  readonly rejections: Rejection[];
  readonly revisions: Revision[];
  readonly exposed: Set<string>;

  constructor(
    readonly parent: Release,
    readonly dir: string,
  ) {
    const { testbed, hidden } = parent;
    const digests = new Map(testbed.index.map((row) => [row.case_id, row.sha256]));
    this.benchmark = testbed.benchmark;
    this.cases = new Map(
      hidden.labels().map((label) => [label.case_id, { label, sha256: digests.get(label.case_id) ?? '' }]),
    );
    this.rejections = hidden.rejections();
    this.revisions = readRevisions(hidden.hiddenDir);
    this.exposed = exposedFamilies(parent);
    copyUnfrozen(parent, dir);
  }

  get hiddenDir(): string {
    return join(this.dir, 'hidden');
  }

  generations(refuse: (message: string) => Error): { first: Generation; latest: Generation } {
    const generations = generationsOf(this.hiddenDir);
    const [first, latest] = [generations[0], generations.at(-1)];
    if (first && latest) return { first, latest };
    throw refuse(
      'this release was not generated, so it has no spec to draw from. Revise it, then add cases with "faultbed import".',
    );
  }

  get labels(): Label[] {
    return Array.from(this.cases.values(), ({ label }) => label);
  }

  note(revision: Omit<Revision, 'time' | 'from_release'>): void {
    this.revisions.push({
      time: new Date().toISOString(),
      from_release: this.parent.manifest.versions.testbed,
      ...revision,
    });
  }

  /** Returns the cases' exposed families, which have to be remembered now that no label names them. */
  remove(labels: readonly Label[]): string[] {
    for (const { case_id } of labels) {
      this.cases.delete(case_id);
      for (const half of ['public', 'hidden'])
        rmSync(join(this.dir, half, 'cases', case_id), { recursive: true, force: true });
    }
    return [...new Set(labels.map(({ family }) => family))].filter((family) => this.exposed.has(family));
  }

  finish(): void {
    const { dir, parent } = this;
    finishTestbed(dir, { benchmark: this.benchmark, cases: [...this.cases.values()], rejections: this.rejections });
    // Collected cases have their source's metrics, which only the parent's copy describes.
    copyFileSync(join(parent.testbed.publicDir, 'fields.json'), join(dir, 'public', 'fields.json'));
    writeJsonLines(join(dir, 'hidden', REVISIONS_FILE), this.revisions);
    const path = join(parent.testbed.publicDir, '..');
    writeJson(join(dir, 'hidden', PARENT_FILE), {
      format_version: FORMAT_VERSION,
      release: parent.manifest.versions.testbed,
      path,
    });
  }
}
