import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import type { z } from 'zod';
import { InputError, unknownName } from './errors.js';
import { readText } from './json-files.js';
import { checkYamlShape, MAX_YAML_BYTES } from './yaml-limits.js';
import { syntaxProblem } from './yaml-syntax.js';
import { yamlWording } from './yaml-values.js';

export type KeyPath = readonly PropertyKey[];

/** A YAML file that a user wrote, able to name the line of any of its values. */
export class YamlFile {
  readonly raw: unknown;
  private readonly document: Document;
  private readonly lines = new LineCounter();

  constructor(readonly path: string) {
    // YAML counts a lone CR as a line break, and the parser does not.
    const text = readText(path, MAX_YAML_BYTES).replace(/\r(?!\n)/g, '\n');
    if (/[\0\uFFFD]/.test(text)) throw new InputError(`${path}: this is not UTF-8 text. Save it as UTF-8.`);
    this.document = parseDocument(text, {
      lineCounter: this.lines,
      prettyErrors: false,
      merge: true,
      uniqueKeys: false,
    });
    const [broken] = this.document.errors;
    const errorAt = (offset: number, message: string) =>
      new InputError(`${path}:${this.lines.linePos(offset).line}: ${message}`);
    if (broken) {
      const { offset, message } = syntaxProblem(text, broken);
      throw errorAt(offset, message);
    }
    checkYamlShape(this.document.contents, (node, message) => errorAt(node.range?.[0] ?? 0, message));
    try {
      this.raw = this.document.toJS({ maxAliasCount: -1 });
    } catch (error) {
      throw new InputError(`${path}:1: ${(error as Error).message}`);
    }
    if (this.raw == null) throw new InputError(`${path}:1: the file is empty.`);
  }

  /** Checks the file's content, or a value made from it, against a schema. */
  parse<S extends z.ZodType>(schema: S, value: unknown = this.raw): z.output<S> {
    const parsed = schema.safeParse(value, { reportInput: true, error: yamlWording });
    if (parsed.success) return parsed.data;
    const issues = parsed.error.issues.flatMap(innermost);
    // A misspelt key also shows as a missing one, so it is named first.
    issues.sort((a, b) => Number(b.code === 'unrecognized_keys') - Number(a.code === 'unrecognized_keys'));
    throw new InputError(
      issues
        .slice(0, 5)
        .map((issue) => this.explain(issue))
        .join('\n'),
    );
  }

  /** An error at the line of `at`, or of its nearest parent that the file holds. */
  error(at: KeyPath, message: string): InputError {
    return new InputError(`${this.path}:${this.lineOf(at)}: ${message}`);
  }

  private explain(issue: z.core.$ZodIssue): string {
    const name = issue.path.join('.');
    const say = (at: KeyPath, message: string) => this.error(at, name ? `${name}: ${message}` : message).message;
    if (issue.code === 'unrecognized_keys') return say([...issue.path, issue.keys[0] ?? ''], issue.message);
    if (issue.code !== 'custom' && 'input' in issue && issue.input === undefined) return say(issue.path, 'is missing.');
    if (issue.code === 'invalid_value' && typeof issue.input === 'string') {
      return say(issue.path, unknownName('value', issue.input, issue.values.map(String)));
    }
    if (issue.code === 'invalid_key') return say(issue.path, issue.issues[0]?.message ?? issue.message);
    const shown = issue.input !== undefined && typeof issue.input !== 'object';
    return say(issue.path, shown ? `${issue.message} (found ${JSON.stringify(issue.input)})` : issue.message);
  }

  private lineOf(at: KeyPath): number {
    for (let depth = at.length; depth > 0; depth--) {
      const parent = depth === 1 ? this.document.contents : this.document.getIn(at.slice(0, depth - 1), true);
      const node = isMap(parent)
        ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === String(at[depth - 1]))?.key
        : this.document.getIn(at.slice(0, depth), true);
      if (isNode(node) && node.range) return this.lines.linePos(node.range[0]).line;
    }
    return 1;
  }
}

function gravity(issue: z.core.$ZodIssue): number {
  if (issue.code === 'unrecognized_keys') return issue.keys.length;
  return issue.code === 'invalid_type' && issue.path.length === 0 ? 100 : 1;
}

/** Of a union's failures, those of the branch that came closest. */
function innermost(issue: z.core.$ZodIssue): z.core.$ZodIssue[] {
  if (issue.code !== 'invalid_union' || issue.errors.length === 0) return [issue];
  const misfit = (branch: z.core.$ZodIssue[]) => branch.reduce((sum, inner) => sum + gravity(inner), 0);
  const nearest = issue.errors.reduce((a, b) => (misfit(b) < misfit(a) ? b : a));
  return nearest.flatMap((inner) => innermost({ ...inner, path: [...issue.path, ...inner.path] }));
}
