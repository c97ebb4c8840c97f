// Zones that stand beside a time and not in it: in the name of its column or field, or in a column of their own.
import { ZONE_NAMES } from './zones.js';

const ZONE = String.raw`(?:UTC|GMT)(?:[+-][\d:]+)?|[+-]\d\d:?\d\d|[A-Z]\w+/[\w/]+|${ZONE_NAMES.join('|')}`;
const NAME_WITH_ZONE = new RegExp(String.raw`^(.+?)[ _]*[([]?(${ZONE}|[Uu]tc|gmt)[)\]]?$`);
const ENDS_IN_CLOCK = /(?:^|[ T])\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s?[ap]m)?$/i;

/** The parts of a name such as "Time (CET)" or "timestamp_utc". */
export function splitZone(name: string): { name: string; zone?: string } {
  const [, bare, zone] = NAME_WITH_ZONE.exec(name) ?? [];
  return bare && zone ? { name: bare, zone: zone.replace('Utc', 'UTC') } : { name };
}

export function lacksZone(time: string): boolean {
  return ENDS_IN_CLOCK.test(time);
}

/** A time with the zone that stands beside it, unless it has its own or is a count. */
export function withZone(time: string, zone: string | undefined): string {
  return zone && lacksZone(time) ? `${time} ${zone}` : time;
}
