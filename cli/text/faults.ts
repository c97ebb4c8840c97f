import type { FaultCheck, FaultEntry } from '../../api/faults.js';
import { percent } from '../../contract/percent.js';
import type { ProbeResult } from '../../generator/authoring/probe-job.js';
import { table } from '../terminal.js';

const MOST_SIGNALS = 14;
const shown = (value: number | null) => (value === null ? '-' : String(Number(value.toPrecision(3))));

export function faultListText(faults: FaultEntry[]): string {
  const rows = faults
    .toSorted((a, b) => a.category.localeCompare(b.category))
    .map(({ id, category, mechanism, kinds }) => [category, id, mechanism, kinds.join(', ')]);
  return table([['Category', 'Fault', 'Mechanism', 'Targets'], ...rows]);
}

function trialLine({ system, component, difficulty, onset, params, checks, victim, site }: ProbeResult): string {
  const dose = Object.entries(params).map(([name, value]) => `, ${name} ${shown(value)}`);
  const failures = checks.filter(({ passed }) => !passed).map(({ check, detail }) => `\n      ${check}: ${detail}`);
  return `  ${failures.length > 0 ? 'FAIL' : 'pass'} ${system}/${component} (${difficulty}, ${onset}${dose.join('')})${victim ? `, on ${victim}` : ''}${site ? `, felt at ${site}` : ''}${failures.join('')}`;
}

/** The signals of one trial: all of the target's, then the start of the rest. */
function movedText({ component, moved }: ProbeResult): string {
  const lines = (atTarget: boolean) => {
    const here = (signal: { component: string }) => (signal.component === component) === atTarget;
    const metrics = moved.metrics
      .filter(here)
      .map(({ instance, metric, control, faulty }) => [
        `  ${instance}`,
        metric,
        `${shown(control)} -> ${shown(faulty)}`,
      ]);
    const logs = [
      ...(moved.stopped ?? []).filter(here).map((line) => `  ${line.component} no longer logs: ${line.pattern}`),
      ...moved.logs.filter(here).map((line) => `  ${line.component} logs: ${line.pattern}`),
    ];
    const spans = moved.spans
      .filter(here)
      .map((span) => `  ${span.component} spans: ${span.name} ${span.aspect} ${span.direction}`);
    const cut = (all: string[]) =>
      atTarget || all.length <= MOST_SIGNALS
        ? all
        : [...all.slice(0, MOST_SIGNALS), `  … and ${all.length - MOST_SIGNALS} more; --json gives all`];
    const found = [metrics.length > 0 ? table(metrics).split('\n') : [], logs, spans].flatMap(cut);
    return found.length > 0 ? found : ['  nothing'];
  };
  return [`What moved against the control at ${component}:`, ...lines(true), 'And elsewhere:', ...lines(false)].join(
    '\n',
  );
}

function verdictText({ fault, passed, trials, confused_with, yield: share }: FaultCheck): string {
  if (trials.length === 0) return `FAIL ${fault}: it has no target. "faultbed systems check" says why.`;
  const rivals = Object.entries(confused_with).map(
    ([rival, times]) => `${rival === fault ? 'itself at another component' : rival} (${times} of ${trials.length})`,
  );
  return [
    `${passed ? 'pass' : 'FAIL'} ${fault}: ${percent(share, 0)} of ${trials.length} scenarios passed every check.`,
    ...(rivals.length > 0 ? [`It could not be told from ${rivals.join(', ')}.`] : []),
    ...new Set(trials.flatMap(({ broken_laws }) => broken_laws)),
    ...new Set(trials.flatMap(({ warnings }) => warnings.map((warning) => `Warning: ${warning}`))),
  ].join(' ');
}

export function faultChecksText(checks: FaultCheck[]): string {
  const [only] = checks;
  if (!only || checks.length > 1)
    return [...checks.map(verdictText), '', 'Name one fault to see its checks and signals.'].join('\n');
  const [first] = only.trials;
  return [...(first ? [only.trials.map(trialLine).join('\n'), movedText(first)] : []), verdictText(only)].join('\n\n');
}
