import type { Bridge } from '../../api/bridge.js';
import type { Rescored } from '../../api/rescore.js';
import type { Revised } from '../../api/revise.js';
import type { Suite } from '../../api/suite.js';
import { shellWord } from '../../contract/shell-word.js';
import type { TestbedDiff } from '../../release/diff.js';
import { table } from '../terminal.js';
import { cells, count, figure, paragraphs, points } from './figures.js';

const CASES_SHOWN = 3;

export function diffText({ bump, changes, hidden_labels_compared }: TestbedDiff): string {
  const some = (cases: string[]) => cases.slice(0, CASES_SHOWN).join(', ') + (cases.length > CASES_SHOWN ? ', …' : '');
  return paragraphs(
    table(changes.map((change) => [change.bump, `${change.what} ${some(change.cases)}`])),
    bump === 'none' ? 'No case, label or contract changed.' : `These changes need a ${bump} version.`,
    !hidden_labels_compared &&
      'Test labels were not compared, since a hidden half is not here. If one changed, the version is major.',
  );
}

export function revisedText({ out, diff, next_version }: Revised): string {
  return paragraphs(diffText(diff), `Next: faultbed freeze ${shellWord(out)} --release ${next_version} --out RELEASE`);
}

export function rescoredText({ out, carried, dropped, to_run, accuracy }: Rescored): string {
  return paragraphs(
    `Carried ${count(carried, 'attempt')} over to ${out}.${dropped > 0 ? ` Left out ${count(dropped, 'attempt')} at cases that have gone.` : ''}`,
    to_run.length > 0 && table([['Still to run', 'Why'], ...to_run.map(({ case_id, reason }) => [case_id, reason])]),
    to_run.length > 0
      ? `To make them, repeat the run's command on the new release, with --out ${shellWord(out)}.`
      : `No case is left to run.${accuracy ? ` Accuracy on the new release: ${cells(accuracy).join(', ')}.` : ''}`,
  );
}

export function bridgeText({ partition, diff, agents, reversals, limits }: Bridge): string {
  return paragraphs(
    diffText(diff),
    table([
      [`Agent, on ${partition}`, 'Old', 'New', 'Shift', '', 'Old again', 'Drift', '', 'Answers changed'],
      ...agents.map((row) => [
        row.agent,
        figure(row.old.estimate),
        figure(row.new.estimate),
        ...cells(row.shift, points),
        figure(row.old_again.estimate),
        ...cells(row.drift, points),
        row.changed_answers,
      ]),
    ]),
    reversals.length > 0 &&
      `The order of these agents is reversed: ${reversals.map((pair) => pair.join(' and ')).join('; ')}.`,
    ['Limits of this comparison:', ...limits.map((limit) => `- ${limit}`)].join('\n'),
  );
}

export function suiteText({ out, cases, of }: Suite): string {
  return paragraphs(
    `Copied ${cases} of ${count(of, 'case')} to ${out}, as one test partition. Gate on it with case_by_case: true.`,
    "Keep it private if it holds test cases: it shows which of these agents' answers were right.",
  );
}
