import type { YAMLError } from 'yaml';
import { TOO_DEEP } from './yaml-limits.js';

/** Slips that the parser reports only by their effect, which may be some lines further on. */
const SLIPS: [RegExp, string][] = [
  [/^```/m, 'this is a Markdown code fence, not YAML. Delete the ``` lines.'],
  [/^ *(?:- *)?(?:[\w-]+:)?\u00A0/m, 'this line has a no-break space, as text from a web page may. Type plain spaces.'],
];

const REWORDED: Partial<Record<YAMLError['code'], string>> = {
  RESOURCE_EXHAUSTION: TOO_DEEP,
  MULTIPLE_DOCS: 'a second YAML document begins here. Delete this "---", or give each document a file of its own.',
  MULTILINE_IMPLICIT_KEY: 'write "key: value", with a space after the colon, and check the indentation.',
  BLOCK_AS_IMPLICIT_KEY:
    'a mapping begins inside a value. Quote text that holds ": ", or check the indentation of the next line.',
};

/** Where a text that is not YAML goes wrong, and why, in words for the person who typed it. */
export function syntaxProblem(text: string, error: YAMLError): { offset: number; message: string } {
  const [offset, end] = error.pos;
  for (const [pattern, message] of SLIPS) {
    const slip = pattern.exec(text);
    if (slip && slip.index <= end) return { offset: slip.index, message };
  }
  return { offset, message: REWORDED[error.code] ?? error.message };
}
