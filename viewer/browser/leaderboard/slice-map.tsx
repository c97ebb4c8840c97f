import { count, percent } from '../format.js';
import { Choice, type Option } from '../parts/filters.js';
import { HeatMap } from '../parts/heat-map.js';
import { Section } from '../parts/section.js';
import { useRoute } from '../route.js';
import { type BoardProps, casesLink, intervalText, type NamedRow } from './board.js';

const DIFFICULTIES = ['easy', 'medium', 'hard'];

interface Place {
  category?: string | undefined;
  difficulty?: string | undefined;
}

export function SliceMap({ board, rows }: BoardProps) {
  const only = useRoute().params.get('difficulty') ?? undefined;
  const rated = board.origin === 'simulated';
  const columns: Place[] = [
    ...board.categories.map((category) => ({ category, difficulty: only })),
    ...(rated ? DIFFICULTIES.map((difficulty) => ({ difficulty })) : []),
  ];
  const secret = rows.some(({ secretCases }) => secretCases > 0);

  function cell(row: NamedRow | undefined, place: Place | undefined) {
    const slice = row?.slices.find(
      ({ category, difficulty }) => category === place?.category && difficulty === place?.difficulty,
    );
    if (!row || !slice) return { text: '·', title: secret ? 'No case, or too few to publish' : 'No case' };
    return {
      text: percent(slice.accuracy.estimate, 0),
      heat: slice.accuracy.estimate ?? 0,
      title: `${count(slice.cases, 'case')}; ${intervalText(slice.accuracy)}`,
      href: casesLink(board, row, { ...place }),
    };
  }

  return (
    <Section
      title={rated ? 'By category and difficulty' : 'By category'}
      note={`Exact cause. ${secret ? 'A cell with too few secret cases to publish is left blank; --reveal shows it.' : 'Each cell leads to its cases.'}`}
      controls={
        rated && (
          <Choice
            param="difficulty"
            label="Difficulty within the categories"
            any="Every difficulty"
            options={DIFFICULTIES.map((name): Option => [name, `Only ${name} cases`])}
          />
        )
      }
    >
      <HeatMap
        corner="Agent"
        rows={rows.map(({ name }) => name)}
        columns={columns.map(({ category, difficulty }) => category ?? difficulty ?? '')}
        breaks={[board.categories.length]}
        cell={(row, column) => cell(rows[row], columns[column])}
      />
    </Section>
  );
}
