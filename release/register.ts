import type { Exposure } from '../contract/exposure.js';

export function describeEntry(entry: Exposure): string {
  const when = `${entry.time.slice(0, 10)}, release ${entry.release}`;
  if (entry.event === 'probed') return `${when}: probed ${entry.model}: ${entry.result.replace('-', ' ')}.`;
  const of = (partitions: string[]) => partitions.join(', ') || 'no partition';
  return `${when}: published the evidence of ${of(entry.evidence)}, and the labels of ${of(entry.labels)} (${entry.note}).`;
}
