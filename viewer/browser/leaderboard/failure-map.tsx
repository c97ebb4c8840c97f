import { sum } from '../../../contract/averages.js';
import { count } from '../format.js';
import { type HeatCell, HeatMap } from '../parts/heat-map.js';
import { Section } from '../parts/section.js';
import { type BoardProps, casesLink, type NamedRow } from './board.js';
import { type FailureColumn, failureColumns } from './failure-columns.js';

const MAPS = [
  { param: 'blamed', title: 'Why each agent fails', note: 'Wrong attempts, by what they blamed.' },
  {
    param: 'sight',
    title: 'Was it shown the cause?',
    note: 'Wrong attempts on faults, by whether their calls reached the cause’s evidence. It is unknown if an agent read the files.',
  },
];

function Counts({ board, rows, columns }: BoardProps & { columns: FailureColumn[] }) {
  function cell(row: NamedRow | undefined, column: FailureColumn | undefined): HeatCell {
    const attempts = row && column?.of(row);
    if (!row || !column || !attempts)
      return { text: '·', title: row?.secretCases ? 'None, or too few to publish' : 'None' };
    return {
      text: `${attempts}`,
      heat: attempts / sum(columns.map(({ of }) => of(row) ?? 0)),
      warm: true,
      title: count(attempts, 'wrong attempt'),
      href: casesLink(board, row, { [column.param]: column.name }),
    };
  }

  return (
    <HeatMap
      corner="Agent"
      rows={rows.map(({ name }) => name)}
      columns={columns.map(({ title }) => title)}
      cell={(row, column) => cell(rows[row], columns[column])}
    />
  );
}

export function FailureMap({ board, rows }: BoardProps) {
  const secret = rows.some(({ secretCases }) => secretCases > 0);
  const remark = secret
    ? 'A count that tells of too few secret cases is left out; --reveal shows it.'
    : 'Each count leads to its cases.';
  return (
    <>
      {MAPS.map(({ param, title, note }) => {
        const columns = failureColumns(rows).filter((column) => column.param === param);
        return (
          columns.length > 0 && (
            <Section key={param} title={title} note={`${note} ${remark}`}>
              <Counts board={board} rows={rows} columns={columns} />
            </Section>
          )
        );
      })}
    </>
  );
}
