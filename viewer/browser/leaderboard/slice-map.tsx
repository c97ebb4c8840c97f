import { HOP_GROUPS } from '../../hops.js';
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
  hops?: string | undefined;
}

/** Each agent's accuracy in each place. */
function Slices({ board, rows, places, breaks = [] }: BoardProps & { places: Place[]; breaks?: number[] }) {
  function cell(row: NamedRow | undefined, place: Place | undefined) {
    const slice = row?.slices.find(
      ({ category, difficulty, hops }) =>
        category === place?.category && difficulty === place?.difficulty && hops === place?.hops,
    );
    if (!row || !slice) return { text: '·', title: row?.secretCases ? 'No case, or too few to publish' : 'No case' };
    return {
      text: percent(slice.accuracy.estimate, 0),
      heat: slice.accuracy.estimate ?? 0,
      title: `${count(slice.cases, 'case')}; ${intervalText(slice.accuracy)}`,
      href: casesLink(board, row, { ...place }),
    };
  }

  return (
    <HeatMap
      corner="Agent"
      rows={rows.map(({ name }) => name)}
      columns={places.map(({ category, difficulty, hops }) => category ?? difficulty ?? hops ?? '')}
      breaks={breaks}
      cell={(row, column) => cell(rows[row], places[column])}
    />
  );
}

export function HopsMap({ board, rows }: BoardProps) {
  if (!rows.some(({ slices }) => slices.some(({ hops }) => hops))) return null;
  return (
    <Section title="By hops" note="Exact cause, by the entities crossed from the cause to where requests go wrong.">
      <Slices board={board} rows={rows} places={HOP_GROUPS.map((hops) => ({ hops }))} />
    </Section>
  );
}

export function SliceMap({ board, rows }: BoardProps) {
  const only = useRoute().params.get('difficulty') ?? undefined;
  const rated = board.origin === 'simulated';
  const columns: Place[] = [
    ...board.categories.map((category) => ({ category, difficulty: only })),
    ...(rated ? DIFFICULTIES.map((difficulty) => ({ difficulty })) : []),
  ];
  const secret = rows.some(({ secretCases }) => secretCases > 0);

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
      <Slices board={board} rows={rows} places={columns} breaks={[board.categories.length]} />
    </Section>
  );
}
