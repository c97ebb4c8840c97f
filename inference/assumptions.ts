import { rounded } from './call-plans.js';
import { MAX_JOURNEYS, type Model } from './model.js';
import type { Observations } from './observations.js';

function some(items: string[]): string {
  return items.slice(0, 5).join('; ') + (items.length > 5 ? `; and ${items.length - 5} more` : '');
}

/** What the traces did not say, and what was done about it. */
export function assumptionsOf(seen: Observations, model: Model): string[] {
  const { tracedPerS, requestsPerS, journeys, operations, components, cuts } = model;
  const assumptions: string[] = [];
  const all = [...operations].map(([endpoint, operation]) => ({ endpoint, ...operation, ...operation.observed }));
  const note = (items: string[], text: string) => items.length > 0 && assumptions.push(`${text}: ${some(items)}.`);
  assumptions.push(
    `The traces show ${rounded(tracedPerS)} requests a second, and their sampling rate is unknown. The load is set to ${requestsPerS}.`,
    "Traces do not tell CPU time from waiting. Up to a quarter of each operation's own time is taken as CPU, and the network's time counts as the caller's.",
    'Workers, pools, timeouts and CPU limits are sized for this load. Memory, retries, hit rates and stray errors are the defaults.',
    'Each call is made independently of the others, with the chance that it had in the traces. Objectives are left to be measured from a healthy run.',
  );
  if (![...components.values()].some(({ kind }) => kind === 'database' || kind === 'cache')) {
    assumptions.push(
      "No span names a database or cache as its peer, so any time spent in one counts as its caller's own.",
    );
  }
  if (seen.entries.size === 0)
    assumptions.push("No trace has its root span, so the topmost spans stand for users' requests.");
  else if (seen.orphans.size > 0)
    assumptions.push(
      `${[...seen.orphans.values()].reduce((a, b) => a + b)} requests had lost their parent span, and are not taken for users'.`,
    );
  note(
    [...seen.names].flatMap(([traced, name]) => (traced === name ? [] : `${traced} is ${name}`)),
    'Names hold only letters, digits, "-" and "_"',
  );
  note(
    [
      ...new Set(
        all
          .filter(({ name, tracedName }) => name !== tracedName)
          .map(({ component, tracedName }) => `${component}.${tracedName}`),
      ),
    ],
    'An entry with a generic name is split by what it calls',
  );
  const direct = all.filter(({ component }) => components.get(component)?.kind !== 'queue');
  note(
    [
      ...new Set(
        direct.flatMap(({ endpoint, plan }) =>
          plan.flat().flatMap(({ call, optional }) => (optional ? `${endpoint} to ${call}` : [])),
        ),
      ),
    ],
    'These calls were not waited for, but no span names a queue, so they are optional direct calls',
  );
  note(
    [...components].flatMap(([name, { kind }]) => (kind === 'provider' ? name : [])),
    'These recorded no spans, and are taken for outside providers',
  );
  note(cuts, 'These calls would close a cycle or give a queue a second consumer, and are left out');
  note(
    [...seen.entries.keys()].filter((entry) => !journeys.some(([endpoint]) => endpoint === entry)),
    `Only the ${MAX_JOURNEYS} commonest entries are journeys. Left out`,
  );
  note(
    [...seen.operations.keys()].filter((endpoint) => !operations.has(endpoint)),
    'No journey reaches these operations, so they are left out',
  );
  note(
    all.flatMap(({ endpoint, failed, count }) => (failed > 0.02 * count ? endpoint : [])),
    'These failed in over 2% of the traces, which may not be of a healthy system. They do not fail here',
  );
  return assumptions;
}
