import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../contract/package.js';

const docs = readdirSync(packagePath('docs'), { recursive: true }).filter((name) => name.endsWith('.md'));
const proseOf = (page) => readFileSync(packagePath(page), 'utf8').replace(/^```.*?^```/gms, '');
const linksIn = (page) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, to, anchor]) => ({
    file: to ? join(dirname(page), to) : page,
    anchor,
  }));
const anchorsIn = (page) =>
  [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('every link in the README and the docs leads to a file, and to a heading if it names one', () => {
  const pages = ['README.md', 'examples/ci/README.md', ...docs.map((name) => join('docs', name))];
  const broken = pages.flatMap((page) =>
    linksIn(page)
      .filter(({ file, anchor }) => !existsSync(packagePath(file)) || (anchor && !anchorsIn(file).includes(anchor)))
      .map(({ file, anchor }) => `${page}: ${file}#${anchor}`),
  );
  expect(broken).toEqual([]);
});

test('the README leads to every page', () => {
  const linked = linksIn('README.md').map(({ file }) => file);
  expect(docs.filter((name) => !linked.includes(join('docs', name)))).toEqual([]);
});

test('the manual has at most 22 pages', () => {
  expect(docs.length, 'Add to the page for that job, or merge two pages').toBeLessThanOrEqual(22);
});
