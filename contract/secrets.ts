export type SecretKind = 'token' | 'password' | 'key' | 'email';

export interface Secret {
  kind: SecretKind;
  /** The secret alone, without the name that introduces it. */
  value: string;
  index: number;
}

const NAMES: [SecretKind, string][] = [
  ['password', 'password|passwd|passphrase|pwd'],
  ['key', '(?:api|access|secret|private|signing|account)[_.-]?key|secret'],
  ['token', 'token|authorization|cookie|session[_.-]?id|credentials?'],
];

/** What stands in for a secret. No pattern finds it, so that redacted evidence passes an audit. */
export function placeholder(kind: SecretKind, tag: string): string {
  return `<${kind}-${tag}>`;
}
const NO_SECRET = /^(?:<(?:token|password|key|email)-\w+>|\*+|\[?redacted\]?|null|none|true|false)$/i;

/** A value after `name=` or `"name":`. Quotes can be escaped, where JSON is logged inside JSON. */
function assigned(names: string, bare: string): RegExp[] {
  const name = String.raw`(?:${names})\\?["']?[ \t]{0,3}(?:=>|[:=])[ \t]{0,3}`;
  return [
    new RegExp(String.raw`${name}\\?(["'])(?:(?:bearer|basic) )?(?<secret>(?:\\.|[^\\\n]){1,4096}?)\\?\1`, 'dgi'),
    new RegExp(`${name}(?:(?:bearer|basic) )?(?<secret>${bare})`, 'dgi'),
  ];
}

const UNQUOTED = String.raw`[^\s"'\\,;&()[\]{}]`;
// "token: expired" is prose. An unquoted token or key has a digit, or is too long for a word.
const OPAQUE = String.raw`(?=${UNQUOTED}{0,64}\d|${UNQUOTED}{20})${UNQUOTED}{6,}`;

/** Where two overlap, the one that starts first wins, and then the longer. */
const PATTERNS: (readonly [SecretKind, RegExp])[] = [
  ['key', /(?<secret>-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|$))/dg],
  ['token', /(?<![\w-])(?<secret>eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)/dg],
  ['token', /\b(?<secret>gh[pousr]_\w{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}|xox[abeprs]-[\w-]{10,})/dg],
  ['key', /\b(?<secret>(?:AKIA|ASIA)[A-Z0-9]{16}\b|AIza[\w-]{35}|[sr]k_(?:live|test)_\w{16,}|sk-[\w-]{20,})/dg],
  ['token', new RegExp(String.raw`\bbearer (?<secret>${OPAQUE})`, 'dgi')],
  ['token', /authorization["']?[:=] ?basic (?<secret>[\w+/]{4,}=*)/dgi],
  ['password', /:\/\/[^\s:/@]{0,128}:(?<secret>[^\s/]{1,256})@/dg],
  ...NAMES.flatMap(([kind, names]) =>
    assigned(names, kind === 'password' ? `${UNQUOTED}+` : OPAQUE).map((pattern) => [kind, pattern] as const),
  ),
  ['email', /(?<![\w.%+-])(?<secret>[\w.%+-]{1,64}(?:@|%40)(?:[a-z0-9-]{1,63}\.){1,8}[a-z]{2,24})(?![\w-]|\.\w)/dgi],
];

// Most telemetry has none of these, and one search is far quicker than every pattern in turn.
const HINT =
  /@|%40|pass|pwd|key|secret|token|authorization|cookie|session[_.-]?id|credential|bearer|eyJ|gh[pousr]_|github_pat|glpat|xox|A[KS]IA|AIza|[sr]k[_-]/i;

/** The tokens, passwords, keys and e-mail addresses in a text, in order and without overlap. */
export function findSecrets(text: string): Secret[] {
  if (!HINT.test(text)) return [];
  const found = PATTERNS.flatMap(([kind, pattern]) =>
    Array.from(text.matchAll(pattern), (match) => ({
      kind,
      value: match.groups?.secret ?? '',
      index: match.indices?.groups?.secret?.[0] ?? 0,
    })),
  ).sort((a, b) => a.index - b.index || b.value.length - a.value.length);
  let end = 0;
  return found.filter(({ value, index }) => {
    if (index < end) return false;
    end = index + value.length;
    return !NO_SECRET.test(value);
  });
}

const FIELDS = NAMES.map(([kind, names]) => [kind, new RegExp(`(?:${names})$`, 'i')] as const);

/** The secrets in a field's value: all of it, if the field's name (`db.password`) says that it is one. */
export function findFieldSecrets(name: string, value: string): Secret[] {
  const kind = FIELDS.find(([, pattern]) => pattern.test(name))?.[0];
  if (!kind) return findSecrets(value);
  const secret = value.replace(/^(?:bearer|basic) /i, '');
  return secret === '' || NO_SECRET.test(secret) ? [] : [{ kind, value: secret, index: value.length - secret.length }];
}
