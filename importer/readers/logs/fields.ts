import type { RowSettings } from '../../../contract/incident.js';
import type { Attributes } from '../../files/input-file.js';
import { plainKey } from '../../files/table.js';

/** The usual names of each field, without case and punctuation, the likeliest first. */
const FIELDS = {
  time: `tsns time timestamp ts timeunixnano datetime asctime date t tdate timemillis realtimetimestamp eventtime
    timegenerated timelocal timeiso timeutc timestamputc timestampms unixtime recordtimetimestamp created
    timegeneratedutc datetimeutc dateutc eventtimeutc tsutc unixtimestamp`,
  component: `component service servicename app application containername kubernetescontainername applicationname
    appname resourcelabelscontainername resourcelabelsservicename resourceservicename propertiesapplication
    syslogidentifier`,
  instance: `instance serviceinstanceid pod podname kubernetespodname hostname host resourcelabelspodname logstream
    logstreamname machinename`,
  level: `level severity severitytext levelname loglevel lvl detectedlevel recordlevelname levelstr`,
  message: `message msg log body event text line renderedmessage shortmessage textpayload jsonpayloadmessage
    jsonpayloadmsg fieldsmessage recordmessage logmessage content raw`,
  trace: 'traceid ddtraceid oteltraceid',
};
type Field = keyof typeof FIELDS;
const ROLES = new Map(
  Object.entries(FIELDS).flatMap(([field, names]) =>
    names.split(/\s+/).map((name, rank) => [name, { field, rank }] as const),
  ),
);

export function isNameOf(field: Field, key: string): boolean {
  return ROLES.get(plainKey(key))?.field === field;
}

/** The fields of one log record. What is not taken out of it is left as its attributes. */
export class Fields {
  /** The keys that have a usual name, the likeliest first. */
  private readonly known: { key: string; field: string; rank: number }[] = [];

  constructor(
    readonly rest: Attributes,
    private readonly stated: RowSettings['fields'] = {},
  ) {
    for (const key of Object.keys(rest)) {
      const role = ROLES.get(plainKey(key));
      // "line" is as often a place in the source.
      if (role && !(/^line$/i.test(key) && /^\d+$/.test(String(rest[key])))) this.known.unshift({ key, ...role });
    }
    this.known.sort((a, b) => a.rank - b.rank);
  }

  /** The keys that may hold a field. */
  keysOf(field: Field): string[] {
    const stated = field === 'trace' ? undefined : this.stated?.[field];
    const keys = stated ? [stated] : this.known.filter((known) => known.field === field).map(({ key }) => key);
    return keys.filter((key) => Object.hasOwn(this.rest, key));
  }

  /** The value under a name that has no case or punctuation. */
  peek(name: string): string | undefined {
    return Object.entries(this.rest)
      .find(([key]) => plainKey(key) === name)?.[1]
      .toString();
  }

  take(field: Field, prefers: (value: string) => boolean = Boolean): string | undefined {
    const keys = this.keysOf(field);
    return this.takeKey(keys.find((key) => prefers(String(this.rest[key]))) ?? keys[0]);
  }

  takeKey(key: string | undefined): string | undefined {
    if (key === undefined) return undefined;
    const value = this.rest[key];
    delete this.rest[key];
    return value === undefined || value === '' ? undefined : String(value);
  }
}
