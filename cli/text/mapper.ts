import type { MapperCalibration } from '../../contract/mapping.js';
import type { MappingSummary } from '../../harness/prose/remap.js';
import { table } from '../terminal.js';
import { count, figure, paragraphs } from './figures.js';

const MAX_DISAGREEMENTS = 10;

export function mappingText({ model, outcomes, corrected }: MappingSummary): string {
  return [
    `Reports, mapped by ${model}${corrected > 0 ? `, with ${count(corrected, 'correction')}` : ''}:`,
    table(Object.entries(outcomes).map(([outcome, reports]) => [`  ${outcome}`, reports])),
    ...(outcomes.unmapped
      ? ['The unmapped are gaps, and results.jsonl says why. The same command tries them again.']
      : []),
  ].join('\n');
}

export function mapperCalibrationText(calibration: MapperCalibration): string {
  const { mapper, calibrated, agreement, examples, source, styles, disagreements } = calibration;
  return paragraphs(
    `${mapper.model} is ${calibrated ? 'calibrated' : 'UNCALIBRATED'}: it agrees on ${figure(agreement)} of ${examples} ${source}, and needs 95%.`,
    table([
      ['Style', 'Reports', 'Agreed'],
      ...Object.entries(styles).map(([style, own]) => [style, own.examples, own.agreed]),
    ]),
    disagreements
      .slice(0, MAX_DISAGREEMENTS)
      .map(({ example, expected, found }) => `${example}: ${expected} was mapped to ${found}.`)
      .join('\n'),
  );
}
