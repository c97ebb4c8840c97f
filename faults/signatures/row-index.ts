/** Finds a row by a 32-bit key. A Map of the 100,000 spans of a busy link takes several times as long to fill. */
export class RowIndex {
  private readonly keys: Int32Array;
  /** One more than the row, so that 0 marks an empty place. */
  private readonly rows: Int32Array;
  private readonly shift: number;

  constructor(mostKeys: number) {
    this.shift = Math.clz32(2 * mostKeys + 1);
    this.keys = new Int32Array(1 << (32 - this.shift));
    this.rows = new Int32Array(this.keys.length);
  }

  /** A later row takes the place of an earlier one with its key. Says whether the key is new. */
  set(key: number, row: number): boolean {
    const place = this.placeOf(key);
    const isNew = this.rows[place] === 0;
    this.keys[place] = key;
    this.rows[place] = row + 1;
    return isNew;
  }

  /** -1 if there is none. */
  get(key: number): number {
    return (this.rows[this.placeOf(key)] as number) - 1;
  }

  private placeOf(key: number): number {
    const { keys, rows } = this;
    let place = Math.imul(key, 0x9e3779b1) >>> this.shift;
    while (rows[place] !== 0 && keys[place] !== key) place = (place + 1) & (keys.length - 1);
    return place;
  }
}
