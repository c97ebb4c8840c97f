import { DateTime, Info } from 'luxon';
import { InputError } from '../../contract/errors.js';

/**
 * The abbreviations that programs print, by their hours from UTC. Some stand under several. Those that more often
 * begin a message, such as GET and BOT, are left out.
 */
const BY_OFFSET: [hours: number, names: string][] = [
  [-10, 'HST HAST'],
  [-9, 'AKST HDT'],
  [-8, 'PST AKDT'],
  [-7, 'MST PDT'],
  [-6, 'CST MDT'],
  [-5, 'EST CDT COT PET'],
  [-4, 'EDT AST CLT VET GYT'],
  [-3.5, 'NST'],
  [-3, 'ADT ART BRT CLST UYT'],
  [-2.5, 'NDT'],
  [-2, 'BRST'],
  [0, 'WET'],
  [1, 'CET MET MEZ WEST WAT BST IST'],
  [2, 'CEST MEST MESZ EET CAT SAST IST'],
  [3, 'EEST MSK EAT TRT IDT AST'],
  [3.5, 'IRST'],
  [4, 'GST AZT MSD SAMT'],
  [4.5, 'AFT'],
  [5, 'PKT UZT TJT YEKT'],
  [5.5, 'IST'],
  [5.75, 'NPT'],
  [6, 'BST BDT KGT'],
  [7, 'ICT WIB KRAT'],
  [8, 'CST HKT SGT MYT PHT AWST WITA'],
  [9, 'JST KST WIT'],
  [9.5, 'ACST'],
  [10, 'AEST ChST VLAT'],
  [10.5, 'ACDT'],
  [11, 'AEDT'],
  [12, 'NZST FJT'],
  [13, 'NZDT'],
];

export const ZONE_NAMES = [...new Set(BY_OFFSET.flatMap(([, names]) => names.split(' ')))];

export function isTimeZone(zone: string): boolean {
  return Info.normalizeZone(zone).isValid && !/^(local|system|default)$/i.test(zone);
}

export function unknownZone(zone: string): string {
  return `"${zone}" is not a time zone. Give a name such as Europe/Berlin, or an offset such as UTC+2.`;
}

function utcPlus(hours: number): string {
  const minutes = (Math.abs(hours) % 1) * 60;
  return `UTC${hours < 0 ? '-' : '+'}${Math.trunc(Math.abs(hours))}${minutes ? `:${minutes}` : ''}`;
}

/** The offset that an abbreviation stands for. Among several, the one that the file's stated zone has in that year. */
export function zoneNamed(name: string, year: number, stated: string | undefined): string {
  const offsets = BY_OFFSET.flatMap(([hours, names]) => (names.split(' ').includes(name) ? hours : []));
  if (offsets.length === 0)
    throw new InputError(`the zone "${name}" is not known. Export times in UTC, or with their offset.`);
  const ofStated = stated ? [1, 7].map((month) => DateTime.fromObject({ year, month }, { zone: stated }).offset) : [];
  // Central Europe has both of IST's smaller offsets, so it decides nothing.
  const fitting = offsets.length > 1 ? offsets.filter((hours) => ofStated.includes(hours * 60)) : offsets;
  if (fitting.length === 1) return utcPlus(fitting[0] ?? 0);
  throw new InputError(
    `the zone ${name} can be ${offsets.map(utcPlus).join(' or ')}. Give this file the one that is meant, as in "time_zone: ${utcPlus(offsets.at(-1) ?? 0)}".`,
  );
}
