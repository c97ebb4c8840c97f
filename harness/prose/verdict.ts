import type { Attempt } from '../../contract/attempt.js';
import type { Mapper, Mapping } from '../../contract/mapping.js';
import type { Result } from '../../contract/run.js';
import { causeId, NO_FAULT } from '../../contract/task.js';
import { mapReport } from './map-report.js';
import type { Menu } from './menu.js';

/** Stands for a cause that is not in the catalog, and has no entity that is. */
const OFF_CATALOG = 'off-catalog';

/** An entity alone is never an exact match, but counts as the right component. */
export function withMapping({ error, ...result }: Result, mapping: Mapping): Result {
  const { outcome, entity, fault } = mapping;
  if (outcome === 'hedged')
    return { ...result, mapping, status: 'invalid', cause_id: null, error: 'The report settles on no one cause.' };
  const blamed = entity && fault ? causeId(entity, fault) : (entity ?? OFF_CATALOG);
  return { ...result, mapping, status: 'answered', cause_id: outcome === 'none' ? NO_FAULT : blamed };
}

/** Maps an attempt's report. A mapper's failure is a gap, and the report is kept. */
export async function mapAttempt(attempt: Attempt, menu: Menu, mapper: Mapper, signal?: AbortSignal): Promise<Attempt> {
  const { mapping: earlier, ...result } = attempt.result;
  const gap = (why: string): Result => ({
    ...result,
    status: 'infrastructure',
    cause_id: null,
    error: `The mapper failed: ${why}`,
  });
  try {
    const { mapping, log } = await mapReport(result.explanation ?? '', menu, mapper, signal);
    return { ...attempt, mapper: log, result: mapping ? withMapping(result, mapping) : gap('no reply was valid.') };
  } catch (error) {
    signal?.throwIfAborted();
    return { ...attempt, mapper: undefined, result: gap((error as Error).message) };
  }
}
