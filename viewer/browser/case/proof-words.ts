export const PROOFS = {
  control: 'The same scenario was run without the fault. That control is the dashed line in the charts.',
  removal: 'There is no exact control in containers. The breach began with the fault and ended with its removal.',
  'no-fault': 'No fault was injected, and the journeys met their objectives throughout.',
};

/** A check writes each condition of a signature as its catalog does, with what was found. */
const READING = /\{((?:metric|event|log|calls|change): .*?)\} found (no data|[-+.e\d]*\d)(?: against ([-+.e\d]*\d))?/g;
const KEY =
  /(?:^|, )(metric|per|stat|instances|at|event|with|about|log|calls|measure|code|change|above|below|rises_by|rises_times|falls_by|falls_to): /;

const PLACES: Record<string, string> = {
  target: 'the cause',
  peer: 'its peer',
  anywhere: 'any component',
  node: 'its node',
  resolver: 'the resolver',
};
const TESTS: Record<string, (value: string) => string> = {
  above: (value) => `be above ${value}`,
  below: (value) => `be below ${value}`,
  rises_by: (value) => `rise by ${value}`,
  rises_times: (value) => `rise ${value}-fold`,
  falls_by: (value) => `fall by ${value}`,
  falls_to: (value) => `fall to ${Math.round(100 * Number(value))}%`,
};
const UNITS: [RegExp, string][] = [
  [/ mb per s$/, ' MiB a second'],
  [/ per s$|^per s$/, ' a second'],
  [/ ms$|^ms$/, ' ms'],
  [/ s$/, ' s'],
  [/ mb$/, ' MiB'],
  [/ kb$/, ' KiB'],
];

const spaced = (name: string) => name.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ').toLowerCase();

/** Settings, as in "rate limit 0.716 a second". */
export function settingsInWords(value: unknown): string {
  if (typeof value === 'number') return String(Number(value.toPrecision(3)));
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value !== 'object' || value === null) return String(value ?? 'none');
  if (Array.isArray(value)) return value.map(settingsInWords).join(', ');
  const parts = Object.entries(value).map(([key, part]) => {
    const [ending = /$/, unit = ''] = UNITS.find(([pattern]) => pattern.test(spaced(key))) ?? [];
    const [name, text] = [spaced(key).replace(ending, ''), settingsInWords(part)];
    if (part === true) return name;
    return (typeof part === 'object' && part !== null ? `${name} (${text})` : `${name} ${text}${unit}`).trim();
  });
  return parts.join(', ');
}

function parametersInWords(json: string): string {
  try {
    return ` (${settingsInWords(JSON.parse(json))})`;
  } catch {
    return ` (${json})`;
  }
}

function subjectOf(condition: Record<string, string>): string {
  const { metric, per, stat, instances, event, log, calls, measure = '', code, at = 'target', about } = condition;
  if (calls)
    return `The ${spaced(measure)}${code ? ` (${code})` : ''} of calls ${calls === 'in' ? 'into' : 'out of'} the cause`;
  const place = `at ${metric ? `${instances ?? 'some'} instance of ` : ''}${PLACES[at]}${about ? `, about ${PLACES[about]},` : ''}`;
  if (metric)
    return `The ${stat === 'max' ? 'peak' : (stat ?? 'mean')} of ${metric}${per ? ` per ${per}` : ''} ${place}`;
  const lines = event
    ? `“${event.replaceAll('.', ' ')}”${condition.with ? parametersInWords(condition.with) : ''}`
    : `“${log}”`;
  return `Log lines a minute of ${lines} ${place}`;
}

function readingInWords([, written = '', found, reference]: RegExpMatchArray): string {
  const [, ...parts] = written.split(KEY);
  const condition = Object.fromEntries(parts.flatMap((key, i) => (i % 2 ? [] : [[key, parts[i + 1] ?? '']])));
  if (condition.change)
    return `The cause had ${found === '0' ? 'no' : 'a'} ${condition.change} change just before the onset.`;
  const tests = Object.entries(TESTS).flatMap(([name, words]) => (condition[name] ? words(condition[name]) : []));
  const result =
    found === 'no data'
      ? 'There was no data'
      : `Found ${found}${reference ? `, against ${reference} without the fault` : ''}`;
  return `${subjectOf(condition)} must ${tests.join(' and ') || 'appear'}. ${result}.`;
}

/** A check's detail, with each condition of a signature as a sentence of its own. */
export function detailInWords(detail: string): { lead: string; conditions: string[] } {
  const readings = [...detail.matchAll(READING)];
  const conditions = readings.map((reading) =>
    readingInWords(reading).replaceAll('{operation}', 'any of its operations'),
  );
  return { lead: detail.slice(0, readings[0]?.index).trim(), conditions };
}
