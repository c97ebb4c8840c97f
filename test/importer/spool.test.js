import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Spool, SpoolFolder } from '../../importer/draft/spool.js';
import { workspace } from '../fixtures/workspace.js';

const path = workspace();

test('lines come back sorted whatever the memory allowed, and leave nothing on disk', () => {
  const lines = fc.array(fc.string({ unit: 'grapheme' }), { maxLength: 300, size: 'max' });
  const property = fc.property(lines, fc.integer({ min: 1, max: 2000 }), (lines, memory) => {
    const spool = new Spool(new SpoolFolder(path('spools'), memory));
    for (const line of lines) spool.add(line);
    expect([...spool.sorted()]).toEqual(lines.toSorted());
    expect(readdirSync(path('spools'))).toEqual([]);
  });
  fc.assert(property, { seed: 7, numRuns: 10, examples: [[Array.from({ length: 250 }, (_, i) => `é${i % 17}`), 1]] });
});
