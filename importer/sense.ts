import { InputError } from '../contract/errors.js';
import type { InputFile } from './files/input-file.js';
import { workloadOf } from './readers/labels.js';

/** Fewer rows than this prove nothing. */
const MIN_EMPTY_ROWS = 3;
const MIN_UNREAD_ROWS = 20;

const some = (names: Set<string>) => [...names].slice(0, 8).join(', ') + (names.size > 8 ? ', …' : '');

function problemOf({ contents, counts, firstUnread, format }: InputFile, allowsUnread: boolean): string | undefined {
  const { rows, empty, strangeLevels } = contents;
  const read = rows.logs + rows.metrics + rows.traces;
  if (empty.rows > 0 && empty.rows === rows.logs && (empty.fields.size > 0 || empty.rows >= MIN_EMPTY_ROWS)) {
    const fields = empty.fields.size > 0 ? ` Its other fields are: ${some(empty.fields)}.` : '';
    return `every message is empty.${fields} Name the one that holds it, as in "fields: { message: NAME }".`;
  }
  if (format === 'plain-logs' && contents.wordless === rows.logs && rows.logs >= MIN_EMPTY_ROWS)
    return 'every message is only numbers. If these are metrics, save them as CSV, under a header like time,cpu_cores.';
  if (2 * strangeLevels.rows > rows.logs) {
    return `most of its levels are unknown: ${some(strangeLevels.names)}. Say what they mean, as in "levels: { ${[...strangeLevels.names][0]}: info }", or name another field, as in "fields: { level: NAME }".`;
  }
  if (!allowsUnread && counts.unread >= MIN_UNREAD_ROWS && counts.unread > 4 * read) {
    return `only ${read} of ${read + counts.unread} rows could be read. The first that could not is at ${firstUnread?.at}: ${firstUnread?.reason}. If the rest are enough, give this file "allow_unread: true".`;
  }
  return undefined;
}

/** Two tools, or two people, often spell one name in two ways, which would split its evidence. */
export function twinsAmong(names: Iterable<string>, what: string): string[] {
  const spellings = new Map<string, string>();
  return [...names].flatMap((name) => {
    const key = name
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, '');
    const twin = spellings.get(key);
    spellings.set(key, name);
    return twin ? `"${twin}" and "${name}" are taken for two ${what}. If they are one, spell them alike.` : [];
  });
}

/** Warns of what is odd in a file's rows. */
export function warnOfOddities(file: InputFile): void {
  const { rows, empty, levels } = file.contents;
  const read = rows.logs + rows.metrics + rows.traces;
  if (2 * empty.rows > rows.logs) file.warn(`${empty.rows} of its ${rows.logs} messages are empty.`);
  if (2 * (levels.unknown ?? 0) > rows.logs)
    file.warn(`The level of ${levels.unknown} of its ${rows.logs} lines is unknown.`);
  const unlabelled = [...file.contents.metrics].filter((name) => !name.includes('{'));
  for (const twins of twinsAmong(unlabelled, 'metrics')) file.warn(twins);
  for (const [component, instances] of file.contents.instances) {
    const pods = [...instances].filter(
      (name) => /-[a-z0-9]{6,10}-[a-z0-9]{5}$/.test(name) && workloadOf(name) !== name,
    );
    const workloads = new Set(pods.map(workloadOf));
    if (workloads.size > 1)
      file.warn(
        `"${component}" has the pods of ${some(workloads)}. If those are components, name what tells them apart in "component_label" or "fields".`,
      );
  }
  if (file.counts.unread > read) file.warn(`More of its rows are unread (${file.counts.unread}) than read (${read}).`);
}

/** Stops at a file whose rows were read, and make no sense. `redact` takes the secrets out of what is quoted. */
export function refuseNonsense(file: InputFile, allowsUnread: boolean, redact: (text: string) => string): void {
  const problem = problemOf(file, allowsUnread);
  if (!problem) return;
  const sample = JSON.stringify(redact(file.contents.sample ?? '').slice(0, 200));
  throw new InputError(`${file.path}: read as ${file.format}, ${redact(problem)}\nOne row came out as ${sample}.`);
}
