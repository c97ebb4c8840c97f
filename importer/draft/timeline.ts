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

/** The widths of a spooled row's time, order, lot and stream, summed. */
const [TIME_END, ORDER_END, LOT_END, STREAM_END] = [19, 27, 30, 35];

export interface Row {
  timeNs: bigint;
  /** Rows of one instant stay in the order in which they were written. */
  order: number;
  lot: number;
  /** Tells the rows of one file and instance from others. */
  stream: number;
  json: string;
}

const digits = (number: number, width: number) => number.toString(36).padStart(width, '0');

/** The rows of a JSON Lines file, put in time order. If they do not all fit, those of the lowest lots are kept. */
export class Timeline {
  rows = 0;
  private readonly spool: Spool;
  private readonly bytesOfLot = new Float64Array(LOTS);
  private readonly rowsOfLot = new Float64Array(LOTS);

  constructor(folder: SpoolFolder) {
    this.spool = new Spool(folder);
  }

  add({ timeNs, order, lot, stream, json }: Row): void {
    this.bytesOfLot[lot] = (this.bytesOfLot[lot] ?? 0) + Buffer.byteLength(json) + 1;
    this.rowsOfLot[lot] = (this.rowsOfLot[lot] ?? 0) + 1;
    this.rows++;
    this.spool.add(timeKey(timeNs) + digits(order, 8) + digits(lot, 3) + digits(stream, 5) + json);
  }

  /** Takes every row out, in time order. Rows may be put back meanwhile. */
  *drain(): Generator<Row> {
    const lines = this.spool.sorted();
    this.rows = 0;
    this.bytesOfLot.fill(0);
    this.rowsOfLot.fill(0);
    for (const line of lines) {
      const number = (from: number, to: number) => Number.parseInt(line.slice(from, to), 36);
      yield {
        timeNs: BigInt(line.slice(0, TIME_END)),
        order: number(TIME_END, ORDER_END),
        lot: number(ORDER_END, LOT_END),
        stream: number(LOT_END, STREAM_END),
        json: line.slice(STREAM_END),
      };
    }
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
      const lot = Number.parseInt(line.slice(ORDER_END, LOT_END), 36);
      if (kept[lot]) yield line.slice(STREAM_END);
    }
  }
}
