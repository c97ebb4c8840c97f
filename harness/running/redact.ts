const SECRET_NAME = /KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL/i;
/** Shorter values are flags and counts, and replacing them would ruin the text around them. */
const SHORTEST_SECRET = 8;

/** Returns a function that replaces the values of the named variables, and of any whose name suggests a secret. */
export function redactor(names: readonly string[]): (text: string) => string {
  const secrets = Object.entries(process.env)
    .filter(([name, value = '']) => value.length >= SHORTEST_SECRET && (names.includes(name) || SECRET_NAME.test(name)))
    .flatMap(([name, value = '']) => [value, JSON.stringify(value).slice(1, -1)].map((form) => ({ name, form })))
    .sort((a, b) => b.form.length - a.form.length);
  return (text) => secrets.reduce((rest, { name, form }) => rest.replaceAll(form, `[${name}]`), text);
}

/** Fields that the harness has checked or made, which must stay whole even if a variable holds the same text. */
const CHECKED_FIELDS = ['case_id', 'cause_id', 'ranked', 'status', 'type', 'kind', 'role', 'time', 'started_at'];

export function redactAll<T>(value: T, redact: (text: string) => string): T {
  if (typeof value === 'string') return redact(value) as T;
  if (Array.isArray(value)) return value.map((item) => redactAll(item, redact)) as T;
  if (value === null || typeof value !== 'object') return value;
  const entries = Object.entries(value);
  return Object.fromEntries(
    entries.map(([key, item]) => [key, CHECKED_FIELDS.includes(key) ? item : redactAll(item, redact)]),
  ) as T;
}
