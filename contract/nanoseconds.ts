export const NS_PER_US = 1000n;
export const NS_PER_MS = 1_000_000n;
export const NS_PER_S = 1_000_000_000n;

/** ISO 8601 with three, six or nine decimals: as many as the time needs. */
export function isoOfNs(timeNs: bigint): string {
  const iso = new Date(Number(timeNs / NS_PER_MS)).toISOString();
  const finer = String(timeNs % NS_PER_MS).padStart(6, '0');
  return `${iso.slice(0, -1)}${finer.replace(/(000)+$/, '')}Z`;
}

/** The exact time of a stored ISO 8601 text, which `Date` would round to a millisecond. */
export function nsOfIso(iso: string): bigint {
  const [whole = '', fraction = ''] = iso.slice(0, -1).split('.');
  return BigInt(Date.parse(`${whole}Z`)) * NS_PER_MS + BigInt(fraction.padEnd(9, '0').slice(0, 9));
}

/** Unix seconds as a decimal, with no digit lost. */
export function secondsOfNs(timeNs: bigint): string {
  const fraction = String(timeNs % NS_PER_S).padStart(9, '0');
  return `${timeNs / NS_PER_S}.${fraction}`.replace(/\.?0*$/, '');
}
