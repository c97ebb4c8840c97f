import { ZONE_NAMES } from './zones.js';

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}';
const DATE = [
  String.raw`\d{4}[-/.]\d\d?[-/.]\d\d?`,
  String.raw`\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)`,
  String.raw`\d{4}[-/ ]${MONTH}[-/ ] ?\d\d?`,
  String.raw`\d\d?[-/ ]${MONTH}[-/ ]\d{4}`,
  String.raw`\d\d?[-/]${MONTH}[-/]\d\d`,
  String.raw`(?<=^\[?|[a-z], )\d\d ${MONTH} \d\d`,
  String.raw`${MONTH} {1,2}\d\d?(?:(?:st|nd|rd|th)?,? \d{4})?`,
].join('|');
const FRACTION = String.raw`(?:[.,](\d+)|:(\d{1,3})(?![\d:]))?`;
const CLOCK = String.raw`(\d\d?):(\d\d)(?::(\d\d)${FRACTION})?(?: ?([ap]m\b|[ap]\. ?m\.))?`;
const USUAL = new RegExp(String.raw`(?<!\d)(${DATE})(?:t|,? {1,2}|:| [-@] | at )${CLOCK}`, 'i');
/** Forms that could be anything else within a line: 20260407T100500, 260407 100500 and 04-07 10:05:00. */
const TERSE = [
  String.raw`((?:19|20)\d{6})[T _-]?(\d\d)(\d\d)(\d\d)(?!\d)`,
  String.raw`((?:19|20)\d{6})[T _-](\d\d?):(\d\d?):(\d\d?)`,
  String.raw`(\d{6}) {1,2}(\d\d?):?(\d\d):?(\d\d)(?!\d)`,
  String.raw`(\d\d[-./]\d\d) (\d\d):(\d\d):(\d\d)`,
].map((form) => new RegExp(String.raw`(?<=^\[?)${form}${FRACTION}`));

const REGION = String.raw`(?:Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific|Etc|US)/[A-Z][\w/+-]*`;
/** What may stand between a clock and its zone. */
const GAP = String.raw`(?:,? {0,2}| \(|\]? ?\[(?=[\w+:-]+\]))`;
const SPELLED_OUT = '(?:[A-Z][a-z.]+ ){1,3}(?:Standard|Daylight|Summer|European) Time';
const ZONE = new RegExp(
  [
    String.raw`${GAP}(?:UTC|GMT|utc|gmt)(?: (?=.\d\d:?\d\d))?([+−-]\d\d?(?::?\d\d)?)(?!\d)\)?`,
    String.raw`(?: ?| {2}(?=.\d\d:?\d\d))([+−-](?:(?:0\d|1[0-4])(?::\d\d|00|30|45)?|\d:[03]0))(?!\d)`,
    String.raw`( ?[Zz]\b|${GAP}(?:UTC|GMT|utc|gmt)\b\)?)`,
    String.raw`${GAP}(${ZONE_NAMES.join('|')}|${SPELLED_OUT})\)?(?![\w/=])`,
    String.raw`(?: | ?\[)(${REGION})\]?`,
  ].join('|'),
  'y',
);
const YEAR_AFTER = /,? ((?:19|20)\d\d)(?![\w]|[:.-]\w)/y;
/** Between a clock and its year, a word is a zone's name, known or not. */
const NAME_BEFORE_YEAR = new RegExp(` ([A-Z]{2,4}T)(?=${YEAR_AFTER.source})`, 'y');

/** A date and time as it stands in a text, before any choice between its readings. */
export interface WrittenTime {
  text: string;
  index: number;
  date: string;
  hour: number;
  minute: number;
  second: number;
  /** The digits after the second's point. */
  fraction: string;
  /** An offset or a region. */
  zone: string | undefined;
  /** An abbreviation, such as CET. */
  zoneName: string | undefined;
}

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** The first date and time in a text, as programs and spreadsheets write one. */
export function findTime(text: string): WrittenTime | undefined {
  const usual = USUAL.exec(text);
  const match = usual && usual.index < 2 ? usual : (TERSE.find((form) => form.test(text))?.exec(text) ?? usual);
  if (!match) return undefined;
  const [whole, date = '', hour, minute, second = 0, fraction, milliseconds, half] = match;
  let end = match.index + whole.length;
  // C's ctime and the date command put the year last, on either side of the zone.
  const lacksYear = /^[a-z]+ +\d\d?$/i.test(date);
  const takeYear = () => {
    const year = lacksYear ? matchAt(YEAR_AFTER, text, end)?.[0] : undefined;
    end += year?.length ?? 0;
    return year;
  };
  const early = takeYear();
  const [zoneText = '', named, bare, utc, zoneName, region] = matchAt(ZONE, text, end) ?? [];
  end += zoneText.length;
  if (/^ ?\[.*\w$/.test(zoneText) && text[end] === ']') end++;
  const [strangeText = '', strangeName] =
    (lacksYear && !early && !zoneText && matchAt(NAME_BEFORE_YEAR, text, end)) || [];
  end += strangeText.length;
  const year = early ?? takeYear() ?? '';
  const offset = (named ?? bare)?.replace('−', '-').replace(/^(.\d\d?)(\d\d)$/, '$1:$2');
  return {
    text: text.slice(match.index, end),
    index: match.index,
    date: date + year,
    hour: half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour),
    minute: Number(minute),
    second: Number(second),
    fraction: fraction ?? milliseconds?.padStart(3, '0') ?? '',
    zone: offset ? `UTC${offset}` : utc ? 'UTC' : region,
    zoneName: zoneName ?? strangeName,
  };
}
