import { Section } from '../parts/section.js';
import { type BoardProps, casesLink } from './board.js';
import { measuresOf } from './measures.js';

export function OtherMeasures({ board, rows }: BoardProps) {
  const measures = measuresOf(rows);
  const secret = rows.some(({ secretCases }) => secretCases > 0);
  return (
    <Section
      title="Other measures"
      note={`Each answers its own question. None changes the ranking.${secret ? ' One that describes too few secret cases is left out.' : ''}`}
    >
      <div class="scrolls">
        <table class="measures">
          <thead>
            <tr>
              <th>Agent</th>
              {measures.map(({ title }) => (
                <th key={title} class="end">
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.run}>
                <th scope="row">{row.name}</th>
                {measures.map(({ title, filter, of }) => (
                  <td key={title} class="end">
                    <a href={filter && casesLink(board, row, filter, of(row).value)}>{of(row).text}</a>
                    <small>{of(row).note}</small>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Section>
  );
}
