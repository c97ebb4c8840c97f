import Papa from 'papaparse';

export type Column<Row> = [title: string, of: (row: Row) => string | number | null | undefined];

/** Saves rows as CSV. A cell that a spreadsheet would run as a formula gets a leading quote. */
export function downloadCsv<Row>(name: string, columns: Column<Row>[], rows: Row[]): void {
  const cells = [columns.map(([title]) => title), ...rows.map((row) => columns.map(([, of]) => of(row)))];
  // The library's own pattern misses a formula that holds a line break.
  const text = Papa.unparse(cells, { escapeFormulae: /^\s*[=+\-@]|^[\t\r]/ });
  const anchor = document.createElement('a');
  anchor.href = URL.createObjectURL(new Blob(['\ufeff', text], { type: 'text/csv' }));
  anchor.download = name;
  anchor.click();
  URL.revokeObjectURL(anchor.href);
}
