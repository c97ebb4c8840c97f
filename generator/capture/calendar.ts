/** Writes a run's times as ISO 8601, with this many decimals of a second. `epochMs` is a whole second. */
export function calendar(epochMs: number, digits: 3 | 6 = 3): (timeUs: number) => string {
  const unitUs = digits === 3 ? 1000 : 1;
  const seconds = new Map<number, string>();
  return (timeUs) => {
    const second = Math.floor(timeUs / 1e6);
    let head = seconds.get(second);
    if (head === undefined) {
      head = new Date(epochMs + 1000 * second).toISOString().slice(0, 19);
      seconds.set(second, head);
    }
    return `${head}.${String(Math.floor((timeUs - 1e6 * second) / unitUs)).padStart(digits, '0')}Z`;
  };
}
