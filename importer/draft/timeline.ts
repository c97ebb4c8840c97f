import { Spool, type SpoolFolder } from './spool.js';

export const LOTS = 4096;

/** Sorts as the time does. */
export function timeKey(timeNs: bigint): string {
  return String(timeNs).padStart(19, '0');
}

/** A fixed, evenly spread lot for a text, by FNV-1a. */
export function lotOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return ((hash ^ (hash >>> 16)) >>> 0) % LOTS;
}

const KEY_LENGTH = 19 + 8;
const LOT_LENGTH = 3;

/** The rows of a JSON Lines file, put in time order. If they do not all fit, those of the lowest lots are kept. */
export class Timeline {
  rows = 0;
  private readonly spool: Spool;
  private readonly bytesOfLot = new Float64Array(LOTS);
  private readonly rowsOfLot = new Float64Array(LOTS);

  constructor(folder: SpoolFolder) {
    this.spool = new Spool(folder);
  }

  add(timeNs: bigint, lot: number, row: object): void {
    const json = JSON.stringify(row);
    this.bytesOfLot[lot] = (this.bytesOfLot[lot] ?? 0) + Buffer.byteLength(json) + 1;
    this.rowsOfLot[lot] = (this.rowsOfLot[lot] ?? 0) + 1;
    // Rows of one instant stay in the order in which they were written.
    const key = timeKey(timeNs) + (this.rows++).toString(36).padStart(8, '0');
    this.spool.add(key + lot.toString(16).padStart(LOT_LENGTH, '0') + json);
  }

  within(maxBytes: number): { rows: number; lines: Iterable<string> } {
    let [bytes, rows] = [0, 0];
    const kept = Array.from(this.bytesOfLot, (lotBytes, lot) => {
      if (bytes + lotBytes > maxBytes) return false;
      bytes += lotBytes;
      rows += this.rowsOfLot[lot] ?? 0;
      return true;
    });
    return { rows, lines: this.linesOf(kept) };
  }

  private *linesOf(kept: boolean[]): Generator<string> {
    for (const line of this.spool.sorted()) {
      const lot = Number.parseInt(line.slice(KEY_LENGTH, KEY_LENGTH + LOT_LENGTH), 16);
      if (kept[lot]) yield line.slice(KEY_LENGTH + LOT_LENGTH);
    }
  }
}
