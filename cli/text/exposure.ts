import type { ExposureReport } from '../../api/exposure.js';
import type { ModelProbe } from '../../contract/exposure.js';
import { describeEntry } from '../../release/register.js';
import { table } from '../terminal.js';
import { paragraphs } from './figures.js';

const MEANINGS: Record<ModelProbe['result'], string> = {
  detected: 'detected: it completed text that cannot be guessed',
  'not-detected': 'not detected, which does not prove that it never saw the release',
  unknown: 'unknown: no probe of this release was answered in full',
};

export function probeText({ model, result, canary, log_lines, recorded }: ModelProbe & { recorded: boolean }): string {
  return paragraphs(
    table([
      ['', 'Asked', 'Answered', 'Completed'],
      ['Canary', canary.asked, canary.answered, canary.completed],
      ['Log lines', log_lines.asked, log_lines.answered, log_lines.completed],
    ]),
    `${model}: ${MEANINGS[result]}.`,
    recorded
      ? 'Recorded in the exposure register.'
      : 'Not recorded, since the register is in the hidden half. Tell the owner.',
  );
}

export function exposureText({ entries, models, submissions, submission_limit }: ExposureReport): string {
  return paragraphs(
    entries.map(describeEntry).join('\n') || 'The register has no entry.',
    table([...models.map(({ model, result }) => [model, MEANINGS[result]]), ['Any model not probed', 'unknown']]),
    submissions.length > 0 &&
      table([
        ['Agent', 'Submissions'],
        ...submissions.map(({ agent, count }) => [agent, `${count} of ${submission_limit}`]),
      ]),
  );
}
