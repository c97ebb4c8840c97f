import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { IMPORT_KEY_FILE } from '../contract/collected.js';
import { GENERATION_FILE, type Generation, generationSchema } from '../contract/generation.js';
import { readJson, readText, writeJson } from '../contract/json-files.js';
import { PACKAGE_VERSION } from '../contract/package.js';
import type { HiddenTestbed } from '../contract/testbed.js';

const generationPath = (hiddenDir: string, n: number) =>
  n === 0 ? join(hiddenDir, GENERATION_FILE) : join(hiddenDir, 'later-generations', `${n}.json`);

/**
 * The generation that made a testbed, then one for each revision that drew cases or added faults. The last has the
 * catalog that every case now answers to. There is none if every case was imported.
 */
export function generationsOf(hiddenDir: string): Generation[] {
  const generations: Generation[] = [];
  for (let n = 0; existsSync(generationPath(hiddenDir, n)); n++)
    generations.push(readJson(generationPath(hiddenDir, n), generationSchema));
  return generations;
}

export function addGeneration(hiddenDir: string, generation: Generation): void {
  const path = generationPath(hiddenDir, generationsOf(hiddenDir).length);
  mkdirSync(dirname(path), { recursive: true });
  writeJson(path, { ...generation, faultbed_version: PACKAGE_VERSION });
}

/** A person may give 128 random bits of their own. Words, dates and patterns do not look like this. */
function looksRandom(seed: string): boolean {
  const switches = seed.match(/\d[a-z]|[a-z]\d/gi)?.length ?? 0;
  return seed.length >= 22 && new Set(seed).size >= 10 && switches >= 5;
}

function importKeysOf(hiddenDir: string): string[] {
  const path = join(hiddenDir, IMPORT_KEY_FILE);
  return existsSync(path) ? [readText(path)] : [];
}

/** The seed of an import counts too: ids derive from it and from the source's names, which can be the labels. */
export function hasGuessableSeed({ hiddenDir }: HiddenTestbed): boolean {
  const typed = [
    ...generationsOf(hiddenDir).flatMap(({ seed, seed_chosen }) => (seed_chosen ? [seed] : [])),
    // Nothing records whether an import's key was typed, so it is told by the form of a drawn one.
    ...importKeysOf(hiddenDir).filter((key) => !/^[0-9a-f]{32}$/.test(key)),
  ];
  return !typed.every(looksRandom);
}

export function provenanceOf({ hiddenDir }: HiddenTestbed) {
  const generations = generationsOf(hiddenDir);
  const [first] = generations;
  return (
    first && {
      seed: first.seed,
      catalog: (generations.at(-1) ?? first).catalog_digest,
      simulator: [...new Set(generations.map(({ simulator_version }) => simulator_version))].join(', '),
    }
  );
}

/** What the audit must not find in the public half. */
export function concealedWords({ hiddenDir }: HiddenTestbed): { seeds: string[]; mechanisms: string[] } {
  const generations = generationsOf(hiddenDir);
  return {
    seeds: [...generations.map(({ seed }) => seed), ...importKeysOf(hiddenDir)].filter(Boolean),
    mechanisms: generations.at(-1)?.catalog.faults.map(({ mechanism }) => mechanism) ?? [],
  };
}
