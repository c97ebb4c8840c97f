import { stripVTControlCharacters } from 'node:util';
import type { RunSummary } from '../../api/run.js';
import type { Status } from '../../contract/run.js';
import { shellWord } from '../../contract/shell-word.js';
import { table } from '../terminal.js';

const MOST_LACKS = 10;

export function runText(run: RunSummary): string {
  const marks = [`${run.partition} partition`, run.partial && 'partial', run.isolation === 'none' && 'unisolated'];
  const example = (status: string) => {
    const error = stripVTControlCharacters(run.first_errors[status as Status] ?? '').replace(/\s+/g, ' ');
    // The end must hold the program's own last line, which names the cause, as well as any advice added after it.
    return error.length > 450 ? `${error.slice(0, 80)} … ${error.slice(-350)}` : error;
  };
  const cost = run.cost_usd === null ? 'cost unknown' : `$${run.cost_usd.toFixed(4)}`;
  const lacks = Object.entries(run.unsupported_queries ?? {}).sort(([, a], [, b]) => b - a);
  const lines = [
    `${run.agent}: ${run.finished} of ${run.planned} attempts (${marks.filter(Boolean).join(', ')})`,
    table(Object.entries(run.statuses).map(([status, count]) => [`  ${status}`, count, example(status)])),
    (run.tokens > 0 || run.cost_usd !== null) && `${run.tokens.toLocaleString('en')} tokens, ${cost}`,
    lacks.length > 0 && "Queries that Faultbed could not answer, which are its gaps and not the agent's:",
    table(lacks.slice(0, MOST_LACKS).map(([missing, count]) => [`  ${count}`, stripVTControlCharacters(missing)])),
    run.cost_guess && `That is a guess: ${run.cost_guess}`,
    run.executed === 0 && run.finished === run.planned && 'The run was already finished: nothing was executed.',
    run.finished < run.planned && 'The budget is spent. To go on, run the same command with a larger one.',
    run.statuses.infrastructure && 'To try the infrastructure gaps again, add --retry-gaps to the same command.',
    `Next: faultbed score ${shellWord(run.out)}`,
  ];
  return lines.filter(Boolean).join('\n');
}
