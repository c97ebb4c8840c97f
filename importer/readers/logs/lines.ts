import { stripVTControlCharacters } from 'node:util';
import { NS_PER_MS } from '../../../contract/nanoseconds.js';
import { BadRow, required } from '../../files/bad-row.js';
import { parseExactly } from '../../files/json-documents.js';
import { type Labels, leadingLabels } from '../labels.js';
import { fieldsInText, klogEntry, type Said, takeSaid, takeTime } from './entry.js';
import { levelInAnyLayout } from './levels.js';
import { onlyMentionsTime, type Stamped, splitPrefix, stampOf } from './line-start.js';
import type { LogRows } from './rows.js';

const MAX_ENTRY_CHARACTERS = 65_536;
/** A runtime stamps the lines of one write within this time. */
const ONE_WRITE_NS = 100n * NS_PER_MS;
/** The lines of a Java, Python or Go stack trace. */
const TRACE_LINE =
  /^(?:\s|Caused by|Traceback|Trace\[\d+\]: |During handling|The above|goroutine |created by |[\w.$/]*(?:Exception|Error)\b|[\w./]+\(|[}\]]|-----|[\w+/=]{40,}$)/;
/** What logcli and Grafana print above the lines. */
const COMMON_LABELS = /^(?:[\d/]{10} [\d:]{8} )?Common labels: (\{.*\})$/;
const LOGCLI_REQUEST = /^(?:[\d/]{10} [\d:]{8} )?https?:\/\/\S+\/api\/(?:v1|prom)\/query/;
/** What glog and klog print at the top of a file, which is the only place that has the year. */
const KLOG_HEAD =
  /^(?:Log file created at: (\d{4})\/(\d\d)\/|Running on machine: |Binary: Built with |Log line format: )/;
const CRI = /^(std(?:out|err)) ([FP])(?: |$)/;

interface Entry {
  timeNs: bigint;
  own: Said & { message: string };
  carrier: Said;
}

/** Reads logs a line at a time. Each line may be JSON, logfmt, klog or text, behind any prefix and time. */
class LineReader {
  /** The entry that further lines may continue, for each prefix, since pods' lines interleave. */
  private readonly open = new Map<string, Entry>();
  private common: Labels = {};
  /** The start of a line that the runtime cut into parts, for each stream. */
  private readonly partial = new Map<string, Stamped>();
  private created: { year: number; month: number } | undefined;
  /** Whether some line began with its time, which shows how the file is laid out. */
  private timesLead = false;

  constructor(private readonly rows: LogRows) {}

  read(raw: string): void {
    const plain = raw.includes('\x1b') ? stripVTControlCharacters(raw) : raw;
    const line = /^\S+ std(?:out|err) P /.test(plain) ? plain : plain.trimEnd();
    const [klogHead, year, month] = KLOG_HEAD.exec(line) ?? [];
    if (year) this.created = { year: Number(year), month: Number(month) };
    if (klogHead && this.created) return;
    const common = COMMON_LABELS.exec(line)?.[1];
    if (common) this.common = leadingLabels(common)?.labels ?? (fieldsInText(common, {})?.rest as Labels) ?? {};
    if (common || LOGCLI_REQUEST.test(line)) return;
    const { prefix, rest, carrier: prefixed } = splitPrefix(line);
    const carrier = prefix || Object.keys(this.common).length === 0 ? prefixed : this.rows.labelled(this.common);
    const entry = this.open.get(prefix);
    if (!rest) return;
    if (/^\{\s*"/.test(rest) || (!entry && /^\s+\{"/.test(rest))) {
      this.close(prefix);
      this.rows.addRecord(parseExactly(rest), carrier);
      return;
    }
    const text = rest.replace(/[\u00a0\u202f]/g, ' ');
    if (entry && /^\s{2}|^\t/.test(text)) this.extend(entry, text);
    else if (!this.beginsEntry(prefix, text, carrier)) {
      const inKey = entry?.own.message.includes('-----BEGIN') && !entry.own.message.includes('-----END');
      // java.util.logging puts the level and the message on a second line.
      const isSecond = /^(?:SEVERE|WARNING|INFO): /.test(text) && /^[\w.$]+ [\w$<>]+$/.test(entry?.own.message ?? '');
      if (!entry || !(inKey || isSecond || TRACE_LINE.test(text))) throw new BadRow('it has no date and time');
      this.extend(entry, text);
    }
  }

  end(): void {
    if (this.partial.size > 0) this.rows.file.unread('end', 'the last line is only a part of one');
    for (const prefix of [...this.open.keys()]) this.close(prefix);
  }

  private beginsEntry(prefix: string, text: string, carrier: Said): boolean {
    const { times, given } = this.rows;
    const klog = klogEntry(text, this.created);
    const fields = klog ? undefined : fieldsInText(text, given);
    this.timesLead ||= klog !== undefined;
    if (klog) this.begin(prefix, times.read(klog.time), klog, carrier);
    else if (fields?.keysOf('time').length) {
      const timeNs = takeTime(fields, times);
      const own = takeSaid(fields, this.rows.overruled(carrier));
      this.begin(prefix, timeNs, own.message ? own : { ...own, message: text, attributes: undefined }, carrier);
    } else {
      const stamped = this.timesLead && onlyMentionsTime(text) ? undefined : stampOf(text, times);
      if (!stamped) return false;
      this.timesLead ||= stamped.rest !== text;
      this.readStamped(prefix, stamped, carrier);
    }
    return true;
  }

  private readStamped(prefix: string, stamped: Stamped, outer: Said): void {
    const [cri = '', output = '', flag] = CRI.exec(stamped.rest) ?? [];
    const start = this.partial.get(output);
    const { timeNs } = start ?? stamped;
    const text = (start?.rest ?? '') + stamped.rest.slice(cri.length);
    const goesOn = flag === 'P' && text.length < 16 * MAX_ENTRY_CHARACTERS;
    if (goesOn) this.partial.set(output, { ...stamped, timeNs, rest: text });
    else this.partial.delete(output);
    const byRuntime = stamped.byRuntime || cri !== '';
    if (goesOn || (byRuntime && text === '')) return;
    const entry = this.open.get(prefix);
    const isSoon = entry && timeNs >= entry.timeNs && timeNs - entry.timeNs < ONE_WRITE_NS;
    const hasLevel = () => !/^\S*(?:Exception|Error)\b/.test(text) && levelInAnyLayout(text) !== 'unknown';
    if (byRuntime && isSoon && TRACE_LINE.test(text) && !hasLevel()) {
      this.extend(entry, text);
      return;
    }
    const labelled = leadingLabels(text);
    const carrier = labelled ? this.rows.labelled({ ...this.common, ...labelled.labels }) : outer;
    // `aws logs tail` puts the stream's name between the time and the line.
    const [, stream, json] = /^([^\s{]*[/\]][^\s{]*) (\{".*\})$/.exec(text) ?? [];
    const own = this.rows.saidIn(json ?? labelled?.rest ?? text.trimStart(), carrier);
    this.begin(prefix, timeNs, own, { ...carrier, instance: carrier.instance ?? stream });
  }

  private begin(prefix: string, timeNs: bigint, own: Said, carrier: Said): void {
    this.close(prefix);
    // Now, so that the line which lacks it is the one that is named.
    required(this.rows.given.component ?? carrier.component ?? own.component, 'owner. Give this file a "component"');
    this.open.set(prefix, { timeNs, own: { ...own, message: own.message ?? '' }, carrier });
  }

  private extend({ own }: Entry, text: string): void {
    if (own.message.length > MAX_ENTRY_CHARACTERS) throw new BadRow('the entry that it continues is too long');
    own.message += `\n${text}`;
  }

  private close(prefix: string): void {
    const entry = this.open.get(prefix);
    this.open.delete(prefix);
    if (entry) this.rows.add(entry.timeNs, entry.own, entry.carrier);
  }
}

export async function readLogLines(rows: LogRows): Promise<void> {
  const reader = new LineReader(rows);
  await rows.file.lines((line) => reader.read(line));
  reader.end();
}
