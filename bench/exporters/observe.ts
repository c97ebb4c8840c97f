import { setTimeout as sleep } from 'node:timers/promises';
import { parseOpenMetrics, type ScrapedSeries } from '../../contract/series.js';
import type { Observation } from './directions.js';
import { freePort, startServer } from './servers.js';

const PERIOD_MS = 12_000;
const SETTLING_MS = 4000;
const SCRAPE_MS = 370;

const SAMPLE = /^((?:pg|redis)_\w+)(?:\{(.*)\})? ([\d.e+-]+)$/gm;

/** Takes what is to be done when an experiment ends. */
export type Later = (undo: () => unknown) => void;

/** Starts an exporter, and gives the address of its metrics. */
export async function startExporter(later: Later, program: string, env: Record<string, string>, ready: string) {
  const address = `127.0.0.1:${await freePort()}`;
  later((await startServer(program, [`--web.listen-address=${address}`], ready, { env })).stop);
  return `http://${address}/metrics`;
}

/** Starts some work at a steady rate, whether or not earlier work has ended or failed. */
export function offer(later: Later, perS: number, work: () => Promise<unknown>): void {
  const timer = setInterval(() => work().catch(() => {}), 1000 / perS);
  later(() => clearInterval(timer));
}

/** Scrapes some exporters in health, and then in trouble. */
export async function observe(urls: string[], trouble: () => unknown): Promise<Observation> {
  const lines = ['# HELP all Every sample.'];
  async function period(): Promise<[number, number]> {
    await sleep(SETTLING_MS);
    const fromMs = Date.now();
    while (Date.now() < fromMs + PERIOD_MS) {
      const timeS = Date.now() / 1000;
      for (const [instance, url] of urls.entries())
        for (const [, name, labels = '', value] of (await (await fetch(url)).text()).matchAll(SAMPLE))
          lines.push(`${name}{instance="${instance}",${labels}} ${value} ${timeS}`);
      await sleep(SCRAPE_MS);
    }
    return [fromMs - 1, Date.now()];
  }
  const before = await period();
  await trouble();
  const after = await period();
  const [all] = parseOpenMetrics(`${lines.join('\n')}\n# EOF\n`, 'the scrapes');
  const ofUse = ({ labels }: ScrapedSeries) => (labels.datname ?? 'shop') === 'shop';
  return { series: all?.series.filter(ofUse) ?? [], before, after };
}
