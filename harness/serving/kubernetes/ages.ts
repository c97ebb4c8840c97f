const SECONDS = { s: 1, m: 60, h: 3600, d: 86_400, y: 31_536_000 };
type Unit = keyof typeof SECONDS;

/** Under each number of seconds, the units that an age is given in. */
const STEPS: [underS: number, Unit, Unit?][] = [
  [120, 's'],
  [600, 'm', 's'],
  [3 * SECONDS.h, 'm'],
  [8 * SECONDS.h, 'h', 'm'],
  [2 * SECONDS.d, 'h'],
  [8 * SECONDS.d, 'd', 'h'],
  [2 * SECONDS.y, 'd'],
  [8 * SECONDS.y, 'y', 'd'],
];

/** The time from one stamp to a later time, as Kubernetes prints it. */
export function ageOf(stamp: string | undefined, nowMs: number): string {
  if (!stamp) return '<unknown>';
  const seconds = Math.max(0, Math.floor((nowMs - Date.parse(stamp)) / 1000));
  const [, unit = 'y', finer] = STEPS.find(([underS]) => seconds < underS) ?? [];
  const rest = finer ? Math.floor((seconds % SECONDS[unit]) / SECONDS[finer]) : 0;
  return `${Math.floor(seconds / SECONDS[unit])}${unit}${rest ? `${rest}${finer}` : ''}`;
}
