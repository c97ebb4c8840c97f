import Papa from 'papaparse';

/** Saves rows as CSV. A cell that a spreadsheet would run as a formula gets a leading quote. */
export function downloadCsv(name: string, rows: (string | number | null | undefined)[][]): void {
  // The library's own pattern misses a formula that holds a line break.
  const text = Papa.unparse(rows, { escapeFormulae: /^\s*[=+\-@]|^[\t\r]/ });
  const anchor = document.createElement('a');
  anchor.href = URL.createObjectURL(new Blob(['\ufeff', text], { type: 'text/csv' }));
  anchor.download = name;
  anchor.click();
  URL.revokeObjectURL(anchor.href);
}
