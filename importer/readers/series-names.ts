import { InputError } from '../../contract/errors.js';
import type { RowSettings } from '../../contract/incident.js';
import { BadRow } from '../files/bad-row.js';
import type { InputFile } from '../files/input-file.js';
import { type Labels, labelSuffix, noOwner, ownerOf } from './labels.js';

export interface SeriesName {
  component: string;
  instance: string;
  column: string;
}

/** Names the labelled series of one file, so that no two become one. */
export class SeriesNames {
  private readonly holders = new Map<string, Labels>();

  constructor(
    private readonly file: InputFile,
    private readonly given: RowSettings,
  ) {}

  of(series: Labels): SeriesName {
    const { __name__: named, ...labels } = series;
    const { component, others, reporter, ...owner } = ownerOf(labels, this.given);
    if (!component) throw new BadRow(noOwner(labels));
    if (reporter) this.file.note(`Series from ${reporter} are given to the workload or node that they are about.`);
    const metric = this.given.metric ?? named ?? 'value';
    if (!this.given.metric && !named)
      this.file.warn('Its series have no name, and are called "value". Give it a "metric".');
    const instance = owner.instance ?? this.given.instance ?? component;
    const key = JSON.stringify([component, instance, metric, labelSuffix(others)]);
    const holder = this.holders.get(key) ?? series;
    this.holders.set(key, holder);
    if (holder.__name__ !== named && this.given.metric) {
      throw new InputError(
        `${holder.__name__} and ${named} would become one series, "${metric}". Leave "metric" out for this file.`,
      );
    }
    // A container that restarts, for one, differs from the one before only in labels that were left out.
    const differing = Object.keys({ ...holder, ...labels }).filter((name) => holder[name] !== series[name]);
    const telling = Object.fromEntries(differing.map((name) => [name, series[name] ?? '']));
    return { component, instance, column: metric + labelSuffix({ ...others, ...telling }) };
  }
}
