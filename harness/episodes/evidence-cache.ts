import { LRUCache } from 'lru-cache';
import { type Evidence, type EvidenceFile, lazyEvidence } from '../../contract/evidence.js';

/** The memory that a parsed file takes for each of its bytes, as measured on `expert`. */
const GROWTH: Partial<Record<EvidenceFile, number>> = { 'metrics.csv': 4.5, 'series.om': 0.25 };
const USUAL_GROWTH = 1.3;

const PARTS = ['task', 'topology', 'metrics', 'logs', 'spans', 'changes', 'series', 'objects'] as const;

/** Parsed evidence files, shared by the rollouts of an incident. The least recently used are parsed again when needed. */
export class EvidenceCache {
  private readonly parsed: LRUCache<string, { value: unknown }>;

  constructor(private readonly maxBytes: number) {
    this.parsed = new LRUCache({ maxSize: maxBytes });
  }

  /** Evidence that itself holds nothing. `sha256` is the case's digest. */
  evidence(caseId: string, sha256: string, read: (file: EvidenceFile) => Uint8Array): Evidence {
    const getters = PARTS.map((part) => [part, { get: () => this.part(`${sha256}/${part}`, part, caseId, read) }]);
    return Object.defineProperties({}, Object.fromEntries(getters)) as Evidence;
  }

  private part(key: string, part: keyof Evidence, caseId: string, read: (file: EvidenceFile) => Uint8Array): unknown {
    const known = this.parsed.get(key);
    if (known) return known.value;
    let bytes = 1;
    const weighed = (file: EvidenceFile) => {
      const content = read(file);
      bytes += Math.ceil(content.length * (GROWTH[file] ?? USUAL_GROWTH));
      return content;
    };
    const value = lazyEvidence(weighed, caseId)[part];
    // A tool reads a part many times in one call, so even the largest must be kept until the next comes.
    this.parsed.set(key, { value }, { size: Math.min(bytes, Math.ceil(this.maxBytes / 2)) });
    return value;
  }
}
