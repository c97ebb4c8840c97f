import { BLAME_NAMES, BLAMES, SIGHT_NAMES, SIGHTS } from '../../../harness/scoring/failures/kinds.js';
import type { CaseRow, ListedFailure } from '../../site-data.js';
import { numberParam } from '../route.js';

const FILTERS = [
  ...BLAME_NAMES.map((name) => ({ param: 'blamed' as const, name, text: `failed: ${BLAMES[name].title}` })),
  ...SIGHT_NAMES.map((name) => ({ param: 'sight' as const, name, text: `the cause: ${SIGHTS[name].title}` })),
].map((filter) => ({ ...filter, text: filter.text.toLowerCase() }));

/** What an address asks of a wrong attempt. */
export const failureFilters = (params: URLSearchParams) =>
  FILTERS.filter(({ param, name }) => params.get(param) === name);

/** The cases on which the first agent, or any if none is chosen, failed in that way. */
export function withFailure(rows: CaseRow[], failures: ListedFailure[], params: URLSearchParams): CaseRow[] {
  const [wanted, run] = [failureFilters(params), numberParam(params, 'a')];
  if (wanted.length === 0) return rows;
  const alike = failures.filter(
    (one) => one.run === (run ?? one.run) && wanted.every(({ param, name }) => one[param] === name),
  );
  const ids = new Set(alike.map(({ case_id }) => case_id));
  return rows.filter(({ id }) => ids.has(id));
}
