import { parse } from 'node:path';
import { z } from 'zod';
import type { Diagnose } from '../../contract/diagnose.js';
import { digestOf } from '../../contract/digest.js';
import { InputError, unknownName } from '../../contract/errors.js';
import { cutDeep } from '../../contract/nesting.js';
import type { Supervision } from '../../contract/progress.js';
import { readSheet, sheetNumber } from '../../contract/sheet.js';
import type { ChosenAgent, RunContext } from './chosen-agent.js';

const unchecked = z.unknown().optional();

/** A list as it is typed, or as JSON or pandas writes one into a cell. Quotes are forgiven later, with each id. */
const listCell = z.preprocess(
  (cell) => (typeof cell === 'string' ? cell.replace(/^\[(.*)\]$/s, '$1').split(/[,;|\n]/) : cell),
  z.unknown(),
);

const jsonCell = z.preprocess((cell, context) => {
  try {
    return typeof cell === 'string' ? JSON.parse(cell) : cell;
  } catch {
    context.addIssue({ code: 'custom', message: 'must be JSON, with double quotes. Mend it, or rename the column' });
    return cell;
  }
}, z.unknown());

/** Numbers and JSON are checked here, where a line can be named. The rest is passed on unchecked, to be read as any agent's would be. */
const rowSchema = z.object({
  case_id: z.union([z.string(), z.number()]).transform(String),
  repeat: sheetNumber(z.number().int().min(0)).optional(),
  cause_id: unchecked,
  report: z.string().optional(),
  confidence: sheetNumber(z.number().min(0).max(1)).optional(),
  ranked: listCell.optional(),
  explanation: unchecked,
  citations: jsonCell.optional(),
  usage: jsonCell.optional(),
});

const liveRowSchema = rowSchema.extend({ actions: jsonCell.optional() });

/** What an agent would have printed for each row, by `<case_id>.<repeat>`. */
function readAnswers(path: string, { testbed, protocol }: RunContext): Map<string, string> {
  const rows = readSheet<z.ZodObject & z.ZodType<z.infer<typeof liveRowSchema>>>(
    path,
    protocol.live ? liveRowSchema : rowSchema,
  );
  const column = protocol.prose ? 'report' : 'cause_id';
  if (rows.length > 0 && rows.every(({ value }) => value[column] === undefined)) {
    throw new InputError(`${path}: no row has a ${column}. The file needs the columns case_id and ${column}.`);
  }
  const known = new Map(testbed.index.map(({ case_id }) => [case_id.toLowerCase(), case_id]));
  const numbers = new Set(rows.map(({ value }) => value.repeat ?? 0));
  // Repeats from 1 to K can only have been counted from 1.
  const first = !numbers.has(0) && (numbers.has(protocol.repeats) || numbers.has(protocol.repeats + 1)) ? 1 : 0;
  const lines = new Map<string, number>();
  const outputs = new Map<string, string>();
  for (const { line, where, value } of rows) {
    const { case_id, repeat = 0, report, ...answer } = value;
    const id = known.get(case_id.toLowerCase());
    if (id === undefined) throw new InputError(`${where}: ${unknownCase(case_id, known.values())}`);
    if (repeat - first >= protocol.repeats) {
      const needed = Math.max(...numbers) + (numbers.has(0) ? 1 : 0);
      throw new InputError(
        `${where}: repeat ${repeat} is beyond this run's ${protocol.repeats}. Add --repeats ${needed}.`,
      );
    }
    const key = `${id}.${repeat - first}`;
    if (lines.has(key)) {
      throw new InputError(
        `${where}: case ${id} was already answered on line ${lines.get(key)}. Remove one, or number them in a repeat column.`,
      );
    }
    lines.set(key, line);
    const said = protocol.prose
      ? [
          report ?? '',
          ...(answer.actions ? [JSON.stringify(cutDeep({ actions: answer.actions }))] : []),
          JSON.stringify({ usage: answer.usage }).replace('{}', ''),
        ].join('\n')
      : JSON.stringify(cutDeep(answer));
    if (value[column] !== undefined || answer.actions) outputs.set(key, said);
  }
  return outputs;
}

function unknownCase(id: string, known: Iterable<string>): string {
  const mangled = /^\d([.,]\d+)?e\+\d+$/i.test(id);
  return mangled
    ? `a spreadsheet has turned a case id into the number ${id}. Import that column as text.`
    : unknownName('case', id, known);
}

export function chooseAnswers(path: string, context: RunContext, { onNotice }: Supervision): ChosenAgent {
  const outputs = readAnswers(path, context);
  const chosen = new Set(context.caseIds);
  const unused = [...outputs.keys()].filter((key) => !chosen.has(key.slice(0, key.lastIndexOf('.')))).length;
  if (unused > 0)
    onNotice?.(`${path}: ${unused} answers are to cases outside this run (see --partition), and are not used.`);
  const diagnose: Diagnose = ({ task }, { repeat }) => outputs.get(`${task.case_id}.${repeat}`);
  return {
    spec: { kind: 'function', diagnose, madeElsewhere: true },
    agent: { name: parse(path).name, kind: 'answers', sha256: digestOf(Object.fromEntries(outputs)) },
    // Nothing is known of what the answers' maker could see.
    isolation: 'none',
  };
}
