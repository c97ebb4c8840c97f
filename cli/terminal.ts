import type { Supervision } from '../contract/progress.js';

const controller = new AbortController();
export const interruption: AbortSignal = controller.signal;

/** Connects an operation to the terminal: progress on standard error, and a clean stop on Ctrl-C. */
export function supervision(): Supervision {
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(name, () => controller.abort());
  const { stderr } = process;
  const clear = stderr.isTTY ? '\r\x1b[K' : '';
  let shownAtMs = 0;
  return {
    signal: interruption,
    onNotice: (message) => stderr.write(`${clear}${message}\n`),
    onProgress({ done, total, what }) {
      if (done < total && Date.now() - shownAtMs < (stderr.isTTY ? 100 : 5000)) return;
      shownAtMs = Date.now();
      stderr.write(`${clear}${what}: ${done}/${total}${stderr.isTTY && done < total ? '' : '\n'}`);
    },
  };
}

/** Prints a command's result, as JSON or for a person. */
export function printResult<T>(result: T, json: boolean | undefined, asText: (result: T) => string): void {
  process.stdout.write(`${json ? JSON.stringify(result, null, 2) : asText(result)}\n`);
}

/** Lines up rows of cells in columns. */
export function table(rows: readonly (readonly (string | number)[])[]): string {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, i) => {
      widths[i] = Math.max(widths[i] ?? 0, String(cell).length);
    });
  }
  return rows
    .map((row) =>
      row
        .map((cell, i) => String(cell).padEnd(widths[i] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
