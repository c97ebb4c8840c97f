import { deploymentOf, layoutOf } from '../../../contract/layout.js';
import { COLUMN } from '../../../contract/platform-metrics.js';
import type { SeriesRule, Stack } from '../../../contract/stack.js';
import { type Size, termsOf } from '../../../contract/stack-templates.js';
import { isRate } from '../../../simulator/added/additions.js';
import type { Sample } from '../../../simulator/recording.js';
import { allFilled, momentOf } from '../world/variables.js';
import { add, asLabels, type Book } from './book.js';
import { headStartS, startOf, type Target } from './target.js';

type Reading = (sample: Sample) => number;

const UP = { name: 'up', type: 'gauge', help: 'Whether the target answered the scrape.' } as const;

function sizesOf({ world, component }: Target): Record<Exclude<Size, 'started_s'>, number> {
  const { system } = world.scenario;
  const [spec, node] = [system.components[component], system.platform?.node];
  return {
    workers: spec?.workers ?? 0,
    store_pool: spec?.client.store_pool ?? 0,
    pool: spec?.client.pool ?? 0,
    cpu_limit_cores: spec?.cpu_limit_cores ?? 0,
    memory_limit_mb: spec?.memory_limit_mb ?? 0,
    base_memory_mb: spec?.memory_mb ?? 0,
    max_connections: deploymentOf(system, component).max_connections,
    node_cores: node?.cores ?? 0,
    node_memory_mb: layoutOf(system).nodeMemoryMb,
    node_disk_mb: node?.disk_mb ?? 0,
    node_connections: node?.connections ?? 0,
  };
}

/** An empty cell counts as 0. */
function factorOf(factor: number | string, target: Target): Reading {
  if (factor === 'started_s') {
    const epochS = target.world.scenario.timeline.epochMs / 1000;
    return (sample) => epochS + startOf(sample) / 1e6 - headStartS(target, sample);
  }
  const column = COLUMN[factor as keyof typeof COLUMN];
  if (column !== undefined) return ({ values }) => values[column] ?? 0;
  const fixed = typeof factor === 'number' ? factor : sizesOf(target)[factor as Exclude<Size, 'started_s'>];
  return fixed === undefined ? ({ added }) => added?.[factor] ?? 0 : () => fixed;
}

function readingOf(value: string, target: Target): Reading {
  const terms = termsOf(value).map((factors) => factors.map((factor) => factorOf(factor, target)));
  return (sample) => {
    let sum = 0;
    for (const factors of terms) sum += factors.reduce((product, factor) => product * factor(sample), 1);
    return Math.max(0, sum);
  };
}

/** Adds up a rate while its process lives. */
function counting(rate: Reading, target: Target): Reading {
  const { scrapeEveryUs } = target.world.scenario;
  let [total, lifeUs, lastUs] = [0, Number.NaN, 0];
  return (sample) => {
    if (startOf(sample) !== lifeUs) {
      [lifeUs, lastUs] = [startOf(sample), startOf(sample)];
      total = rate(sample) * headStartS(target, sample);
    }
    total += (rate(sample) * Math.max(scrapeEveryUs, sample.timeUs - lastUs)) / 1e6;
    lastUs = sample.timeUs;
    return total;
  };
}

/** The columns of a catalog's own subsystems, under their own names. */
function addedRules({ world, scrapes }: Target): Record<string, SeriesRule> {
  const notes = Object.entries(world.scenario.additions?.metrics ?? {});
  return Object.fromEntries(
    notes
      .filter(([column]) => scrapes.some(({ sample }) => sample.added?.[column] != null))
      .map(([value, { meaning: help }]) => [
        isRate(value) ? value.replace(/_per_s$/, '_total') : value,
        { type: isRate(value) ? 'counter' : 'gauge', help, value, labels: {}, when: {}, fraction: true },
      ]),
  );
}

/** The series that a stack works out from the columns of metrics.csv, which therefore agrees with them. */
export function writeColumns(book: Book, target: Target, stack: Stack, own: boolean): void {
  const { world, component, instance, scrapes } = target;
  const moment = momentOf(world, component, instance);
  const common = asLabels(allFilled(stack.labels, moment));
  const { protocol } = world.cast.of(component);
  const database = world.cast.calleesOf(component).some((callee) => world.cast.of(callee).kind === 'database');
  const present = factorOf(stack.scraped_if ?? 'up', target);
  const answered = scrapes.filter(({ sample }) => present(sample) > 0);
  if (own) for (const { sample, timeMs } of scrapes) if (timeMs) add(book.series(UP, common), timeMs, present(sample));
  for (const [name, rule] of Object.entries({ ...stack.series, ...(own && addedRules(target)) })) {
    const { type, help, value, by = [], when, fraction } = rule;
    if ((when.protocol ?? protocol) !== protocol || (when.database ?? database) !== database) continue;
    const suffix = type === 'counter' && name.endsWith('_total') ? '_total' : '';
    const written = type === 'counter' && !suffix ? 'unknown' : type;
    const heading = { name: name.slice(0, name.length - suffix.length), type: written, help } as const;
    for (const [which, sum] of Object.entries(typeof value === 'string' ? { '': value } : value)) {
      const apart = by.map((label, place) => [label, which.split(',')[place]]).filter(([, said]) => said);
      const labels = { ...common, ...asLabels(allFilled(rule.labels, moment)), ...Object.fromEntries(apart) };
      const series = book.series(heading, labels, suffix);
      const read = type === 'counter' ? counting(readingOf(sum, target), target) : readingOf(sum, target);
      for (const { sample, timeMs } of answered) {
        const exact = read(sample);
        if (timeMs) add(series, timeMs, fraction ? Math.round(1e4 * exact) / 1e4 : Math.round(exact));
      }
    }
  }
}
