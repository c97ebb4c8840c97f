import { z } from 'zod';
import { mean } from '../../contract/averages.js';
import { brief, type Listing } from './tool.js';

export interface Timed {
  timesMs: number[];
  values: number[];
}

const AGGREGATES = {
  mean,
  max: (values: number[]) => values.reduce((a, b) => Math.max(a, b)),
  min: (values: number[]) => values.reduce((a, b) => Math.min(a, b)),
};

export const points = z.number().int().min(1).max(120).default(12).describe('The most steps to show.');
export const aggregate = z
  .enum(['mean', 'max', 'min'])
  .default('mean')
  .describe('How the samples in a step are combined.');

/** Series in equal steps, one line each. */
export function inSteps(
  subject: string,
  series: (Timed & { title: string })[],
  steps: { points: number; aggregate: keyof typeof AGGREGATES },
): Listing {
  if (series.length === 0) return { heading: `${subject}: values`, lines: [] };
  const timesMs = [...new Set(series.flatMap((one) => one.timesMs))].sort((a, b) => a - b);
  const [startMs = 0, secondMs = startMs + 1000] = timesMs;
  const spanMs = (timesMs.at(-1) ?? 0) - startMs;
  // A whole number of scrapes to a step, so that no step is empty by rounding alone.
  const scrapeMs = secondMs - startMs;
  const stepMs = Math.ceil((spanMs + 1) / steps.points / scrapeMs) * scrapeMs;
  const values = ({ timesMs: times, values: samples }: Timed) => {
    const bins = Array.from({ length: Math.floor(spanMs / stepMs) + 1 }, (): number[] => []);
    for (const [i, sample] of samples.entries()) bins[Math.floor(((times[i] ?? 0) - startMs) / stepMs)]?.push(sample);
    return bins.map((bin) => (bin.length > 0 ? brief(AGGREGATES[steps.aggregate](bin)) : '-')).join(' ');
  };
  return {
    heading: `${subject}: the ${steps.aggregate} of each ${stepMs / 1000} s from ${new Date(startMs).toISOString()} ("-" is no sample)`,
    lines: series.map((one) => `${one.title}: ${values(one)}`),
  };
}
