import { classes } from '../format.js';

export interface HeatCell {
  text: string;
  /** From 0 to 1. Without it, the cell is blank. */
  heat?: number | undefined;
  href?: string | undefined;
  title?: string | undefined;
  /** Takes the second hue, for what went wrong. */
  warm?: boolean;
}

interface Props {
  corner: string;
  rows: string[];
  columns: string[];
  /** Columns that begin a new group. */
  breaks?: number[];
  cell: (row: number, column: number) => HeatCell;
}

/** Shades differ in lightness and every cell has its figure, so nothing rests on telling hues apart. */
export function HeatMap({ corner, rows, columns, breaks = [], cell }: Props) {
  return (
    <div class="scrolls">
      <table class="heat-map">
        <thead>
          <tr>
            <th>{corner}</th>
            {columns.map((column, i) => (
              <th
                key={i}
                scope="col"
                style={{ width: `${99 / columns.length}%` }}
                class={classes(breaks.includes(i) && 'break')}
              >
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, r) => (
            <tr key={r}>
              <th scope="row">{row}</th>
              {columns.map((_, c) => {
                const { text, heat, href, title, warm } = cell(r, c);
                const look = classes(
                  'cell',
                  heat === undefined && 'blank',
                  warm && 'warm',
                  (heat ?? 0) > 0.6 && 'deep',
                );
                return (
                  <td key={c} class={classes(breaks.includes(c) && 'break')}>
                    <a class={look} href={href} title={title} style={{ '--heat': heat ?? 0 }}>
                      {text}
                    </a>
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
