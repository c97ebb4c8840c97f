import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { formatSheet, readSheet, sheetNumber } from '../../contract/sheet.js';
import { workspace } from '../fixtures/workspace.js';

const at = workspace();
const schema = z.object({ case_id: z.string(), note: z.string(), share: sheetNumber(z.number()).optional() });
function read(content) {
  writeFileSync(at('sheet.csv'), content);
  return readSheet(at('sheet.csv'), schema);
}

test.each([
  ['commas', 'case_id,note,share\na,x,0.5\nb,y,\n', [2, 3]],
  ['semicolons, a decimal comma and a BOM', '\uFEFFcase_id;note;share\r\na;x;0,5\r\nb;y;\r\n', [2, 3]],
  ['tabs, a percentage and old Mac line ends', '\tcase_id\t\tnote\tshare\r\t"a"\t\tx\t50%\r\tb\t\ty\r', [2, 3]],
  [
    'a title, blank rows and a repeated header',
    'sep=,\n"Q3, final\n,,\nCase ID,NOTE,Share\na,x,.5\n,,\n\nCase ID,NOTE,Share\nb,y,\n',
    [5, 9],
  ],
  ['other columns, in another order, padded', ',extra, note ,caseId,share\n,1, "x" , a ,0.5\n,2,y,b,\n', [2, 3]],
  ['a code fence', '```csv\ncase_id,note,share\na,x,0.5\nb,y\n```\n', [3, 4]],
  ['JSON Lines', '{"case_id":"a","Note":"x","share":0.5}\n\n{"case_id":"b","note":"y","share":null}\n', [1, 3]],
])('a table with %s gives the same rows, with their lines', (_, content, lines) => {
  const rows = read(content);
  expect(rows.map(({ value }) => value)).toEqual([
    { case_id: 'a', note: 'x', share: 0.5 },
    { case_id: 'b', note: 'y' },
  ]);
  expect(rows.map(({ line }) => line)).toEqual(lines);
});

test('a row is numbered by its first line where a cell spans several', () => {
  expect(read('case_id,note\r\na,"one\r\ntwo"\r\nb,y\r\n').map(({ line }) => line)).toEqual([2, 4]);
});

test.each([
  ['', /the file is empty/],
  ['case_id,remark\na,x\n', /:1: the header has case_id, remark, but lacks note/],
  ['case_id,note\na,\n', /:2: note is empty/],
  ['case_id,note\na,x,y\n', /:2: 3 cells under a header of 2/],
  ['case_id,note,Note\na,x,y\n', /two note columns/],
  ['case_id,note\na,"x\nb,y\n', /quotation mark/],
  ['case_id;note;share\na;x;1,234\n', /:2: share: the comma could mark thousands or decimals/],
  ['case_id,note,share\na,x,half\n', /:2: share: .*found "half"/],
  ['[{"case_id":"a"}]', /one object a line/],
  ['{"case_id":"a","note":"x"}\n{"case_id":', /:2: not valid JSON/],
  [Buffer.from('\uFEFFcase_id,note\n', 'utf16le'), /not UTF-8/],
  [Buffer.from('case_id,note\na,café\n', 'latin1'), /:2: note is not UTF-8/],
])('a bad table is refused with its cause: %j', (content, message) => {
  expect(() => read(content)).toThrow(message);
});

test('text that a spreadsheet would run is written as text, and numbers stay numbers', () => {
  expect(formatSheet([['=1+1', '@x', ' -a', 'a;=b', -1, true, null]])).toBe("\uFEFF'=1+1,'@x,' -a,\"a;=b\",-1,true,\n");
});

test('whatever text is written is read back', () => {
  const text = fc
    .string({ unit: fc.constantFrom(...'ab=\'",;|\t\n -@é') })
    .filter((cell) => cell !== '' && cell === cell.trim());
  const property = fc.property(fc.array(fc.tuple(text, text)), (rows) => {
    const found = read(formatSheet([['case_id', 'note'], ...rows]));
    expect(found.map(({ value }) => [value.case_id, value.note])).toEqual(rows);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
