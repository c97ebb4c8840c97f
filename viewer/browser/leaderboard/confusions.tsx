import { count } from '../format.js';
import { Choice, type Option, Segments } from '../parts/filters.js';
import { HeatMap } from '../parts/heat-map.js';
import { PlainTable } from '../parts/plain-table.js';
import { Section } from '../parts/section.js';
import { numberParam, useRoute } from '../route.js';
import { type BoardProps, casesLink } from './board.js';

/** A larger matrix is mostly empty, so it becomes a list of the commonest mistakes. */
const MAX_MATRIX_SIDE = 12;
const MAX_MISTAKES = 10;
const LEVELS: [string, string][] = [
  ['category', 'Categories'],
  ['fault', 'Faults'],
];

export function Confusions({ board, rows }: BoardProps) {
  const { params } = useRoute();
  const row = rows.find(({ run }) => run === numberParam(params, 'agent')) ?? rows[0];
  if (!row) return null;
  const secret = row.secretCases > 0;
  const level = params.get('level') === 'fault' && !secret ? 'fault' : 'category';
  const cells = row.confusion[level];
  const place = (name: string) => board.categories.indexOf(name) + 1 || board.categories.length + 1;
  const ordered = (names: string[]) => [...new Set(names)].sort((a, b) => place(a) - place(b) || a.localeCompare(b));
  const truths = ordered(cells.map(({ truth }) => truth));
  const answers = [...new Set([...truths, ...ordered(cells.map(({ answered }) => answered))])];
  const most = Math.max(...cells.map(({ attempts }) => attempts));
  const linkTo = ({ truth, answered }: { truth: string; answered: string }) =>
    casesLink(board, row, { level, truth, answered });
  const mistakes = cells.filter(({ truth, answered }) => truth !== answered).slice(0, MAX_MISTAKES);
  const fits = answers.length <= MAX_MATRIX_SIDE;

  function cell(truth: string | undefined, answered: string | undefined) {
    const found = cells.find((one) => one.truth === truth && one.answered === answered);
    if (!found) return { text: '' };
    const title = `${truth} answered as ${answered}: ${count(found.attempts, 'attempt')}, ${found.right} exactly right`;
    return {
      text: String(found.attempts),
      heat: found.attempts / most,
      warm: truth !== answered,
      title,
      href: linkTo(found),
    };
  }

  return (
    <Section
      title="Confusions"
      note={`${fits ? 'What it was, by what was answered.' : 'The commonest mistakes.'}${secret ? ' Small counts are withheld.' : ''}`}
      controls={
        <span class="controls">
          <Choice
            param="agent"
            label="Agent"
            value={String(row.run)}
            options={rows.map(({ run, name }): Option => [String(run), name])}
          />
          {!secret && <Segments param="level" value={level} options={LEVELS} />}
        </span>
      }
    >
      {cells.length === 0 && (
        <p class="empty">
          Every count is too small to publish. <code>--reveal</code> shows them.
        </p>
      )}
      {cells.length > 0 && fits && (
        <div class="confusions">
          <HeatMap corner="" rows={truths} columns={answers} cell={(r, c) => cell(truths[r], answers[c])} />
        </div>
      )}
      {!fits && (
        <PlainTable
          header={['It was', 'Answered', 'Attempts']}
          rows={mistakes.map((one) => [
            one.truth,
            one.answered,
            <a key="attempts" href={linkTo(one)}>
              {one.attempts}
            </a>,
          ])}
        />
      )}
    </Section>
  );
}
