import { NS_PER_MS, secondsOfNs } from '../../contract/nanoseconds.js';
import { prometheusReader } from '../readers/prometheus.js';
import type { Fetching } from './fetching.js';
import { TooMuch } from './server.js';

/** Fetches a range query a page of steps at a time. Pages shrink until the server accepts them. */
export async function fetchSeries(fetching: Fetching, path: string, timeOf = secondsOfNs): Promise<void> {
  const { server, query, window, file, onNotice } = fetching;
  const read = prometheusReader(file, query, onNotice);
  const stepNs = BigInt(Math.round(query.step_s * 1000)) * NS_PER_MS;
  let points = BigInt(query.page_size);
  for (let startNs = window.startNs; startNs <= window.endNs; ) {
    const left = (window.endNs - startNs) / stepNs + 1n;
    if (left < points) points = left;
    const [start, end] = [timeOf(startNs), timeOf(startNs + (points - 1n) * stepNs)];
    try {
      const reply = await server.get(path, { query: query.query ?? '', start, end, step: secondsOfNs(stepNs) });
      file.row(start, () => read(reply, start));
      startNs += points * stepNs;
    } catch (error) {
      if (!(error instanceof TooMuch) || points === 1n) throw error;
      points /= 2n;
    }
  }
}
