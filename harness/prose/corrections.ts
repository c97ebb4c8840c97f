import { z } from 'zod';
import { InputError, unknownName } from '../../contract/errors.js';
import type { Mapping } from '../../contract/mapping.js';
import { hasReport, type Result } from '../../contract/run.js';
import { readSheet, sheetNumber } from '../../contract/sheet.js';
import { causeId } from '../../contract/task.js';
import type { PublicTestbed } from '../../contract/testbed.js';
import { matchCause } from '../agents/read-answer.js';
import { type Menu, menuOf } from './menu.js';

/** Each mapping that a menu allows, by how it is typed: a cause id, an entity, or another outcome's name. */
export function mappingsOf({ entities }: Menu): Map<string, Mapping> {
  const bare = { entity: null, fault: null, quote: null };
  return new Map<string, Mapping>([
    ...Object.entries(entities).flatMap(([entity, { faults }]): [string, Mapping][] => [
      [entity, { ...bare, outcome: 'entity', entity }],
      ...faults.map((fault): [string, Mapping] => [
        causeId(entity, fault),
        { ...bare, outcome: 'cause', entity, fault },
      ]),
    ]),
    ['none', { ...bare, outcome: 'none' }],
    ['hedged', { ...bare, outcome: 'hedged' }],
    ['off-catalog', { ...bare, outcome: 'off_catalog' }],
  ]);
}

const rowSchema = z.object({
  case_id: z.union([z.string(), z.number()]).transform(String),
  repeat: sheetNumber(z.number().int().min(0)).optional(),
  cause_id: z.string(),
});

export function readCorrections(path: string, results: Result[], testbed: PublicTestbed): Map<Result, Mapping> {
  const corrections = new Map<Result, Mapping>();
  for (const { where, value } of readSheet(path, rowSchema)) {
    const { case_id, repeat = 0, cause_id } = value;
    const result = results.find((one) => one.case_id.toLowerCase() === case_id.toLowerCase() && one.repeat === repeat);
    if (!result || !hasReport(result))
      throw new InputError(`${where}: the run has no report for case ${case_id}, repeat ${repeat}.`);
    if (corrections.has(result)) throw new InputError(`${where}: case ${case_id} is corrected twice.`);
    const allowed = mappingsOf(menuOf(testbed.evidence(result.case_id)));
    const mapping = allowed.get(matchCause(cause_id, [...allowed.keys()]) ?? '');
    if (!mapping) throw new InputError(`${where}: ${unknownName('cause or entity', cause_id, allowed.keys())}`);
    corrections.set(result, { ...mapping, corrected: true });
  }
  return corrections;
}
