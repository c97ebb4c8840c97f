/**
 * Keyed draws. A request's draws are hashes of its own key, so nothing that happens to one request,
 * a fault included, can shift the draws of another.
 */

/** What a draw is for. Each use of a key takes its own purpose, so that draws are independent. */
export enum Purpose {
  CpuTime = 1,
  WaitTime,
  Branch,
  Replica,
  Backoff,
  Network,
  Loss,
  Drop,
  StrayCall,
  StrayServe,
  Handshake,
  Lookup,
  Address,
  Credential,
  Leak,
  Input,
  Hit,
  Partition,
  ServerSpan,
  Wording,
  AccessLog,
  Sampling,
  Housekeeping,
  Chatter,
  Connect,
  Resolve,
  Track,
  Shed,
  Bypass,
}

/** A new 32-bit key from a key and a number. */
export function mix(key: number, value: number): number {
  let hash = (Math.imul(key ^ (key >>> 15), 0x2c1b3c6d) + Math.imul(value + 1, 0x9e3779b1)) | 0;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

export function mixText(key: number, text: string): number {
  let hash = key;
  for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
  return hash;
}

/** Uniform on the open interval from 0 to 1. */
export function uniform(key: number, purpose: Purpose): number {
  return ((mix(key, -1 - purpose) >>> 0) + 0.5) / 0x1_0000_0000;
}

export function chance(key: number, purpose: Purpose, probability: number): boolean {
  return probability > 0 && uniform(key, purpose) < probability;
}

export function choice<T>(key: number, purpose: Purpose, items: readonly T[]): T {
  return items[Math.floor(uniform(key, purpose) * items.length)] as T;
}

/** A log-logistic time, whose tail is a power law with index 1 / spread. */
export function heavyTailedUs(key: number, purpose: Purpose, medianMs: number, spread: number): number {
  const u = uniform(key, purpose);
  return Math.round(1000 * medianMs * Math.exp(spread * Math.log(u / (1 - u))));
}
