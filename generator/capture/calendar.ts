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

const DAY_MS = 86_400_000;

function timeOfDayMs(time: string): number {
  const digit = (at: number) => time.charCodeAt(at) - 48;
  const two = (at: number) => 10 * digit(at) + digit(at + 1);
  return 1000 * (3600 * two(11) + 60 * two(14) + two(17)) + 10 * two(20) + digit(22);
}

/**
 * Reads a calendar's times back, to the millisecond, as microseconds since one of them. They must lie within half a
 * day of it. A case has 100,000 times, and parsing each as a date would be ten times the work.
 */
export function microsecondsSince(start: string): (time: string) => number {
  const startMs = timeOfDayMs(start);
  return (time) => 1000 * (((timeOfDayMs(time) - startMs + 1.5 * DAY_MS) % DAY_MS) - DAY_MS / 2);
}
