import { closeSync, mkdirSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { StringDecoder } from 'node:string_decoder';

/** How much text all spools together hold in memory. */
const MEMORY_CHARACTERS = 16 * 1024 * 1024;
/** The most runs that are open at once, well within a user's limit on open files. */
const MAX_OPEN_RUNS = 100;

/** A folder for spools, which share one budget of memory. */
export class SpoolFolder {
  private readonly holding = new Set<Spool>();
  private heldCharacters = 0;
  private files = 0;

  constructor(
    private readonly dir: string,
    private readonly memoryCharacters = MEMORY_CHARACTERS,
  ) {
    mkdirSync(dir, { recursive: true });
  }

  newPath(): string {
    return join(this.dir, `run-${this.files++}`);
  }

  hold(spool: Spool, characters: number): void {
    this.holding.add(spool);
    this.heldCharacters += characters;
    if (this.heldCharacters < this.memoryCharacters) return;
    for (const holder of this.holding) holder.flush();
    this.holding.clear();
    this.heldCharacters = 0;
  }
}

/** Sorts more lines than fit in memory, by merging sorted runs from disk. */
export class Spool {
  private lines: string[] = [];
  private runs: string[] = [];

  constructor(private readonly folder: SpoolFolder) {}

  add(line: string): void {
    // Copied, since a string that was cut from a larger one keeps all of that alive.
    this.lines.push(Buffer.from(line).toString());
    this.folder.hold(this, line.length + 32);
  }

  flush(): void {
    if (this.lines.length > 0) this.runs.push(this.write(this.lines.splice(0).sort()));
    if (this.runs.length >= MAX_OPEN_RUNS) this.runs = [this.write(merged(this.runs.map(linesOfRun)))];
  }

  /** Every line, in order. It empties the spool. */
  sorted(): Iterable<string> {
    return merged([...this.runs.splice(0).map(linesOfRun), this.lines.splice(0).sort()]);
  }

  private write(lines: Iterable<string>): string {
    const path = this.folder.newPath();
    const descriptor = openSync(path, 'w');
    try {
      for (const text of inPieces(lines)) writeFileSync(descriptor, text);
    } finally {
      closeSync(descriptor);
    }
    return path;
  }
}

/** Joins lines into pieces that are worth a write. */
export function* inPieces(lines: Iterable<string>): Generator<string> {
  let text = '';
  for (const line of lines) {
    text += `${line}\n`;
    if (text.length < 65_536) continue;
    yield text;
    text = '';
  }
  yield text;
}

function* linesOfRun(path: string): Generator<string> {
  const descriptor = openSync(path, 'r');
  const [buffer, decoder] = [Buffer.alloc(65_536), new StringDecoder()];
  let rest = '';
  try {
    for (let bytes = readSync(descriptor, buffer); bytes > 0; bytes = readSync(descriptor, buffer)) {
      const lines = decoder.write(buffer.subarray(0, bytes)).split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? '';
      yield* lines;
    }
  } finally {
    closeSync(descriptor);
    rmSync(path, { force: true });
  }
}

function* merged(runs: Iterable<string>[]): Generator<string, void> {
  if (runs.length <= 1) return yield* runs[0] ?? [];
  const [left, right] = [merged(runs.slice(0, runs.length >> 1)), merged(runs.slice(runs.length >> 1))];
  let next = right.next();
  try {
    for (const line of left) {
      for (; !next.done && next.value < line; next = right.next()) yield next.value;
      yield line;
    }
    for (; !next.done; next = right.next()) yield next.value;
  } finally {
    right.return();
  }
}

/** Gathers neighbouring lines that are alike up to their first tab, and gives what follows it. */
export function* grouped(lines: Iterable<string>): Generator<[key: string, rests: string[]]> {
  let group: [string, string[]] | undefined;
  for (const line of lines) {
    const tab = line.indexOf('\t');
    const key = line.slice(0, tab);
    if (group?.[0] !== key) {
      if (group) yield group;
      group = [key, []];
    }
    group[1].push(line.slice(tab + 1));
  }
  if (group) yield group;
}
