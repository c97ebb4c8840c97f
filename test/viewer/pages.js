import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { afterAll, expect } from 'vitest';
import { launchChromium } from '../fixtures/browser.js';
import { needs, testWith } from '../fixtures/needs.js';

const PATIENCE_MS = 60_000;
const WINDOW = { viewport: { width: 1440, height: 900 } };

export const eventually = (read) => expect.poll(read, { timeout: PATIENCE_MS });

/** Its first page stays, or its window would be made again for each test. */
async function openProfile(browser) {
  const profile = await browser.newContext(WINDOW);
  await profile.newPage();
  return profile;
}

/**
 * Returns a `test` whose body gets `open(address, options)`, which gives a page of real Chromium.
 * A window costs a second to make, so only a page that is given options has one of its own.
 * The test fails if a page throws, logs an error, runs markup from the data or asks for anything outside its site.
 */
export function browserTests() {
  const test = testWith(needs.chromium());
  let [launched, shared] = [];
  afterAll(async () => (await launched)?.close());
  return (name, body) =>
    test(name, async () => {
      launched ??= launchChromium();
      const browser = await launched;
      shared ??= await openProfile(browser);
      const [pages, problems] = [[], []];
      await body(async (address, options) => {
        const page = await (options ? browser.newPage({ ...WINDOW, ...options }) : shared.newPage());
        const site = new URL('.', address).href;
        pages.push(page);
        page.setDefaultTimeout(PATIENCE_MS);
        page.on('pageerror', (error) => problems.push(error.stack));
        page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
        page.on(
          'request',
          (request) =>
            /^(data|blob):/.test(request.url()) || request.url().startsWith(site) || problems.push(request.url()),
        );
        await page.goto(address);
        return page;
      });
      for (const page of pages) {
        expect(await page.evaluate(() => window.ranMarkup ?? document.querySelector('img'))).toBeNull();
        await page.close();
      }
      expect(problems).toEqual([]);
    });
}

/** The rows of the file that the page's CSV button saves. */
export async function savedCsv(page) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'CSV' }).click(),
  ]);
  return parse(readFileSync(await download.path()), { bom: true, columns: true });
}

export const optionsOf = (page, name) => page.getByRole('listbox', { name }).getByRole('option').allTextContents();

/** The name of what has the keyboard's focus. */
export const focused = (page) =>
  page.evaluate(() => document.activeElement.getAttribute('aria-label') ?? document.activeElement.textContent);
