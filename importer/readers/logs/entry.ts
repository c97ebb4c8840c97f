import type { RowSettings } from '../../../contract/incident.js';
import { BadRow } from '../../files/bad-row.js';
import type { Day } from '../../files/dates.js';
import type { Attributes } from '../../files/input-file.js';
import { parseExactly } from '../../files/json-documents.js';
import type { TimeReader } from '../../files/times.js';
import { splitZone, withZone } from '../../files/zone-beside.js';
import { flatten } from '../conventions.js';
import { workloadAround } from '../labels.js';
import { withUsualNames } from './dialects.js';
import { Fields } from './fields.js';
import { levelOf } from './levels.js';
import { logfmtPairs } from './logfmt.js';

/** What a log entry says of itself, or what the store that carried it says. */
export interface Said {
  message?: string | undefined;
  level?: string | undefined;
  component?: string | undefined;
  instance?: string | undefined;
  trace?: string | undefined;
  attributes?: Attributes | undefined;
  /** CloudWatch's log group, which names the component if nothing else does. */
  group?: string | undefined;
}

export function fieldsOf(record: unknown, given: RowSettings): Fields {
  if (typeof record !== 'object' || record === null || Array.isArray(record))
    throw new BadRow('it is not a JSON object');
  return new Fields(flatten(withUsualNames(record as Record<string, unknown>)), given.fields);
}

/** The fields of a line of JSON or logfmt. */
export function fieldsInText(text: string, given: RowSettings): Fields | undefined {
  if (!/^\{\s*"/.test(text)) {
    const pairs = logfmtPairs(text);
    return pairs && new Fields(pairs, given.fields);
  }
  try {
    return fieldsOf(parseExactly(text), given);
  } catch (error) {
    if (error instanceof BadRow) return undefined;
    throw error;
  }
}

/** Takes the first field that holds a time. Failing that, the date and the clock may be in fields of their own. */
export function takeTime(fields: Fields, times: TimeReader): bigint {
  const keys = fields.keysOf('time').filter((key) => fields.rest[key] !== '');
  // "time" is as often how long something took.
  const isFarCount = (key: string) =>
    /^\d+(?:\.\d+)?$/.test(String(fields.rest[key])) && !times.isNear(fields.rest[key]);
  if (keys.length > 1) keys.sort((a, b) => Number(isFarCount(a)) - Number(isFarCount(b)));
  const apart = () => ['year', 'month', 'date', 'day', 'time'].flatMap((name) => fields.peek(name) ?? []).join(' ');
  let problem: BadRow | undefined;
  for (const key of keys.length > 0 ? [...keys, undefined] : []) {
    try {
      const timeNs = times.read(key === undefined ? apart() : withZone(String(fields.rest[key]), splitZone(key).zone));
      for (const used of key === undefined ? keys : [key]) fields.takeKey(used);
      return timeNs;
    } catch (error) {
      if (!(error instanceof BadRow)) throw error;
      problem ??= error;
    }
  }
  throw problem ?? new BadRow('it has no time, timestamp or ts');
}

/** Datadog's "status" and Heroku's "at", which in other logs mean other things. */
function levelByOtherName({ status, Status, at }: Attributes): string | undefined {
  return [status, Status, at]
    .map(String)
    .find((word) => /^(?:debug|info|notice|warn(?:ing)?|error|critical)$/.test(word));
}

/** Takes all but the time. Names that the incident file overrules stay among the attributes. */
export function takeSaid(fields: Fields, overruled: Pick<Said, 'component' | 'instance'>): Said {
  const [key = ''] = fields.keysOf('component');
  const named = overruled.component ? undefined : fields.take('component')?.trim();
  const instance = overruled.instance ? undefined : fields.take('instance');
  const workload = /container/i.test(key) ? workloadAround(named, instance) : undefined;
  if (workload && named) fields.rest[key] = named;
  return {
    component: workload ?? named,
    instance,
    message: fields.take('message')?.trimEnd(),
    level: fields.take('level', (name) => levelOf(name) !== 'unknown') ?? levelByOtherName(fields.rest),
    trace: fields.take('trace')?.toLowerCase(),
    attributes: fields.rest,
  };
}

const KLOG = /^([IWEF])(\d{4})?(\d\d)(\d\d) (\d\d:\d\d:\d\d(?:\.\d+)?) +\d+ (\S+:\d+)\] ?/;

/** A line of klog or glog, and its time in a form that `TimeReader` reads. `created` is when its file was. */
export function klogEntry(line: string, created?: Omit<Day, 'day'>): (Said & { time: string }) | undefined {
  const [head, level, own, month, day, clock, source = ''] = KLOG.exec(line) ?? [];
  if (!head) return undefined;
  const year = own ?? (created && created.year + Number(Number(month) < created.month));
  const time = `${year ? `${year}-` : ''}${month}-${day} ${clock}`;
  return { time, level, message: line.slice(head.length), attributes: { source } };
}
