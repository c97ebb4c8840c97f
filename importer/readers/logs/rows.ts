import type { FileEntry, RowSettings } from '../../../contract/incident.js';
import type { LogLine } from '../../../contract/telemetry.js';
import { required } from '../../files/bad-row.js';
import type { InputFile } from '../../files/input-file.js';
import { TimeReader } from '../../files/times.js';
import { type Labels, leadingLabels, ownerOf } from '../labels.js';
import { fieldsInText, fieldsOf, klogEntry, type Said, takeSaid, takeTime } from './entry.js';
import { Fields } from './fields.js';
import { levelInAnyLayout, levelOf } from './levels.js';

const NO_LEVEL = /^(?:unknown|default|unspecified|none|-)$/i;

/** Makes log lines of what a file's entries say, with the incident file's word first, and then the carrier's. */
export class LogRows {
  private readonly insightsTimes: TimeReader;

  constructor(
    readonly file: InputFile,
    readonly times: TimeReader,
    readonly given: RowSettings & Pick<FileEntry, 'time_zone'>,
  ) {
    this.insightsTimes = new TimeReader({ ...times.settings, zone: given.time_zone ?? 'UTC' });
  }

  add(timeNs: bigint, own: Said, carrier: Said = {}): void {
    // Many loggers use "component" for a part of the program, so an entry's own word comes last.
    const component = required(
      this.given.component ?? carrier.component ?? own.component ?? carrier.group?.split(/[/:]/).at(-1),
      'service or component. Give this file a "component"',
    );
    const message = own.message ?? '';
    const stated = [own.level, carrier.level].filter((name): name is string => !!name && !NO_LEVEL.test(name));
    const known = stated.map((name) => this.levelOf(name)).find((level) => level !== 'unknown');
    const unexplained = stated.find((name) => !Object.hasOwn(this.given.levels ?? {}, name));
    const line = {
      component,
      instance: this.given.instance ?? carrier.instance ?? own.instance ?? component,
      level: known ?? (stated.length > 0 ? 'unknown' : levelInAnyLayout(message)),
      message,
      trace_id: own.trace ?? carrier.trace,
      attributes: carrier.attributes ? { ...carrier.attributes, ...own.attributes } : own.attributes,
    };
    this.file.log(timeNs, line, unexplained);
  }

  /** A line whose time and origin are told by what carried it. */
  addText(timeNs: bigint, text: string, carrier: Said): void {
    this.add(timeNs, this.saidIn(text.trimEnd(), carrier), carrier);
  }

  /** A JSON object. `carrier` is what a prefix of its line says. */
  addRecord(record: unknown, carrier: Said = {}): void {
    const fields = fieldsOf(record, this.given);
    if (this.addCarried(fields, (record as Record<string, unknown>)['@message'], carrier)) return;
    const timeNs = takeTime(fields, this.times);
    const own = takeSaid(fields, this.overruled(carrier));
    // Docker and Fluent Bit have a whole line in "log".
    const level = own.level ?? (own.message && this.saidIn(own.message, {}).level);
    this.add(timeNs, { ...own, level }, carrier);
  }

  /** A row of a table, whose message may be a line with fields of its own. */
  addCells(cells: Record<string, string>): void {
    const fields = fieldsOf(cells, this.given);
    if (this.addCarried(fields, undefined, {})) return;
    const timeNs = takeTime(fields, this.times);
    const { message = '', ...carrier } = takeSaid(fields, this.given);
    this.addText(timeNs, message, carrier);
  }

  /** What overrules an entry's own word on whose it is. */
  overruled(carrier: Said): Said {
    return { component: this.given.component ?? carrier.component, instance: this.given.instance ?? carrier.instance };
  }

  /** What a line says in JSON, logfmt or klog. Any other, and one with no message, is its own message. */
  saidIn(text: string, carrier: Said): Said {
    const fields = fieldsInText(text, this.given);
    if (!fields) return klogEntry(text) ?? { message: text };
    fields.take('time');
    const said = takeSaid(fields, this.overruled(carrier));
    return said.message ? said : { ...said, message: text, attributes: undefined };
  }

  /** What a stream's labels say, over what is known of all the file's streams. */
  labelled(labels: Labels, common: Said = {}): Said {
    const { component, instance, others } = ownerOf(labels, this.given);
    const fields = new Fields({ ...common.attributes, ...others });
    return {
      component: component ?? common.component,
      instance: instance ?? common.instance,
      level: fields.take('level') ?? common.level,
      trace: fields.take('trace')?.toLowerCase(),
      attributes: fields.rest,
    };
  }

  /** Adds a record that only carries a line, as those of Logs Insights, logcli and Grafana do. */
  private addCarried(fields: Fields, parsedLine: unknown, carrier: Said): boolean {
    const { rest } = fields;
    if ('@timestamp' in rest && Object.keys(rest).some((name) => /^@(?:message|ptr|logStream)\b/.test(name))) {
      // Logs Insights writes UTC, and does not say so.
      const timeNs = takeTime(fields, this.insightsTimes);
      const group = fields.takeKey('@log');
      for (const name of Object.keys(rest)) if (/^@(?:ptr$|message\.)/.test(name)) delete rest[name];
      const { message = '', ...outer } = takeSaid(fields, this.given);
      const text = typeof parsedLine === 'object' && parsedLine ? JSON.stringify(parsedLine) : message;
      this.addText(timeNs, text, { ...outer, group });
      return true;
    }
    const [key = ''] = fields.keysOf('message');
    if (!/^line$/i.test(key) && !(key === 'body' && 'labels' in rest)) return false;
    const timeNs = takeTime(fields, this.times);
    const text = fields.takeKey(key) ?? '';
    this.addText(timeNs, text, this.labelled(labelsAmong(fields), carrier));
    return true;
  }

  private levelOf(name: string): LogLine['level'] {
    const { levels = {} } = this.given;
    if (Object.hasOwn(levels, name)) return levels[name] ?? 'unknown';
    if (/^[1-6]0$/.test(name))
      this.file.note('Numbers are read as the levels of pino, where 30 is info. "levels" overrides it.');
    return levelOf(name);
  }
}

/** Labels that stand under "labels" or "fields", in one cell, or in columns of their own. */
function labelsAmong(fields: Fields): Labels {
  const cell = fields.takeKey('labels') ?? '';
  const inCell = leadingLabels(cell)?.labels ?? fieldsInText(cell, {})?.rest;
  for (const key of [...fields.keysOf('time'), 'id', 'labelTypes']) fields.takeKey(key);
  const pairs = Object.entries({ ...fields.rest, ...inCell });
  return Object.fromEntries(pairs.map(([name, value]) => [name.replace(/^(?:labels|fields)\./, ''), String(value)]));
}
