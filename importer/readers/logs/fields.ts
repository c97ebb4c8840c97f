import type { RowSettings } from '../../../contract/incident.js';
import type { Attributes } from '../../files/input-file.js';
import { plainKey } from '../../files/table.js';

/** The usual names of each field, without case and punctuation, the likeliest first. */
const FIELDS = {
  time: `tsns time timestamp ts timeunixnano datetime asctime date t tdate timemillis realtimetimestamp eventtime
    timegenerated timelocal timeiso timeutc timestamputc timestampms unixtime recordtimetimestamp created`,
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
const NAMES = new Map(Object.entries(FIELDS).map(([field, names]) => [field, names.split(/\s+/)]));

export function isNameOf(field: Field, key: string): boolean {
  return NAMES.get(field)?.includes(plainKey(key)) ?? false;
}

/** The fields of one log record. What is not taken out of it is left as its attributes. */
export class Fields {
  private readonly keys: Map<string, string>;

  constructor(
    readonly rest: Attributes,
    private readonly stated: RowSettings['fields'] = {},
  ) {
    this.keys = new Map(Object.keys(rest).map((key) => [plainKey(key), key]));
  }

  /** The keys that may hold a field. */
  keysOf(field: Field): string[] {
    const stated = field === 'trace' ? undefined : this.stated?.[field];
    const keys = stated ? [stated] : (NAMES.get(field) ?? []).flatMap((name) => this.keys.get(name) ?? []);
    // "line" is as often a place in the source.
    const isPlace = (key: string) => /^line$/i.test(key) && /^\d+$/.test(String(this.rest[key]));
    return keys.filter((key) => Object.hasOwn(this.rest, key) && !isPlace(key));
  }

  /** The value under a name that has no case or punctuation. */
  peek(name: string): string | undefined {
    return this.rest[this.keys.get(name) ?? '']?.toString();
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
