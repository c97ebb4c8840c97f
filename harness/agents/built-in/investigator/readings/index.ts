import { CHANGES } from './changes.js';
import { CONNECTIONS } from './connections.js';
import { PROCESSES } from './processes.js';
import type { Reading } from './reading.js';
import { STORES } from './stores.js';

export const READINGS: ReadonlyMap<string, Reading> = new Map(
  Object.entries({ ...PROCESSES, ...CONNECTIONS, ...STORES, ...CHANGES }),
);
