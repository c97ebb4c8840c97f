import type { ComponentChildren } from 'preact';

export function PlainTable({ header, rows }: { header: string[]; rows: ComponentChildren[][] }) {
  return (
    <div class="scrolls">
      <table class="plain">
        <thead>
          <tr>
            {header.map((title, i) => (
              <th key={i}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, i) => (
                <td key={i}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
