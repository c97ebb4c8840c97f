import { basename } from 'node:path';
import type { RunRecord, StoredRun } from '../contract/run.js';
import { mismatches } from '../harness/comparison/comparability.js';

/** Numbers the names that are still alike. */
function distinct(names: string[]): string[] {
  const taken = new Set(names);
  return names.map((name, i) => {
    if (names.indexOf(name) === i) return name;
    let number = 2;
    while (taken.has(`${name} #${number}`)) number++;
    taken.add(`${name} #${number}`);
    return `${name} #${number}`;
  });
}

/** Each run's agent and, where runs share one, the partition or else the folder. */
export function runNames(runs: StoredRun[]): string[] {
  const names = runs.map(({ record: { id, agent, partition }, dir }) => {
    const namesakes = runs.filter(({ record }) => record.agent.name === agent.name && record.id !== id);
    if (namesakes.length === 0) return agent.name;
    return `${agent.name} (${namesakes.some(({ record }) => record.partition === partition) ? basename(dir) : partition})`;
  });
  return distinct(names);
}

function settingText(field: string, value: unknown): string {
  const name = field.replace(/^protocol\./, '').replace(/[._]/g, ' ');
  if (value === null || value === false) return `no ${name}`;
  return value === true ? name : `${name} ${String(value).replace(/^([0-9a-f]{8})[0-9a-f]{56}$/, '$1')}`;
}

/** Each board's partition and origin, and the settings in which it differs from the first board that has the same. */
export function boardTitles(boards: { origin: string; record: RunRecord }[]): string[] {
  const titles = boards.map(({ origin, record }) => {
    const first = boards.find((other) => other.origin === origin && other.record.partition === record.partition);
    const settings = mismatches(record, first?.record ?? record).map(({ field, a }) => settingText(field, a));
    return [record.partition, origin, ...settings].join(', ');
  });
  return distinct(titles);
}
