import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../contract/package.js';

const docs = readdirSync(packagePath('docs')).filter((name) => name.endsWith('.md'));
const linksIn = (page) =>
  [...readFileSync(packagePath(page), 'utf8').matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, to]) => to);

test('every link in the README and the docs leads to a file', () => {
  const pages = ['README.md', ...docs.map((name) => join('docs', name))];
  const broken = pages.flatMap((page) =>
    linksIn(page)
      .filter((to) => !existsSync(packagePath(dirname(page), to)))
      .map((to) => `${page}: ${to}`),
  );
  expect(broken).toEqual([]);
});

test('the README leads to every page', () => {
  expect(docs.filter((name) => !linksIn('README.md').includes(`docs/${name}`))).toEqual([]);
});
