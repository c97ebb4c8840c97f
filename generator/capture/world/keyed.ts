import { mix, mixText } from '../../../simulator/draws.js';

/** A whole number from `low` to `high`, which is always the same for one key and name. */
export const keyedInteger = (key: number, name: string, low: number, high: number) =>
  low + ((mixText(key, name) >>> 0) % (high - low + 1));

export const keyedPick = <T>(key: number, name: string, items: readonly T[]) =>
  items[keyedInteger(key, name, 0, items.length - 1)] as T;

export function keyedHex(key: number, name: string, digits: number): string {
  const own = mixText(key, name);
  let hex = '';
  while (hex.length < digits) hex += (mix(own, hex.length) >>> 0).toString(16).padStart(8, '0');
  return hex.slice(0, digits);
}

export const keyedUuid = (key: number, name: string) =>
  keyedHex(key, name, 30).replace(/(.{8})(.{4})(.{3})(.{3})/, '$1-$2-4$3-a$4-');
