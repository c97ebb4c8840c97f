import type { Partition } from '../label.js';

export const PARTITIONS = ['train', 'validation', 'test', 'holdout'] as const satisfies readonly Partition[];
