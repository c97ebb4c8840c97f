import type { Symptom } from '../../contract/fidelity.js';
import type { FaultFidelity, Fidelity } from '../../generator/fidelity/table.js';
import { table } from '../terminal.js';
import { count, paragraphs } from './figures.js';

const MOST_LISTED = 6;

export function fidelityText({ faults, verified, agreeing, mismatched }: Fidelity): string {
  return paragraphs(
    table([
      ['Fault', 'Target', 'Checks', 'On both', 'Virtual only', 'Containers only', 'Agrees', 'Container case'],
      ...faults.map(rowOf),
    ]),
    ...faults.map(disagreement),
    `${agreeing} of ${count(faults.length, 'fault')} agree, and ${verified} gave a verified container case.`,
    mismatched.pairs > 0 &&
      `Set beside another fault's, the symptoms agree in ${mismatched.agreeing} of ${mismatched.pairs} pairs.`,
  );
}

function rowOf({ fault, comparison, verified, container_runs }: FaultFidelity): (string | number)[] {
  if (!comparison) return [fault, '-', '-', '-', '-', '-', 'no', 'none'];
  const { component, checks_agree, shared, virtual_only, docker_only, agrees } = comparison;
  return [
    fault,
    component,
    checks_agree ? 'same' : 'differ',
    shared.length,
    virtual_only.length,
    docker_only.length,
    agrees ? 'yes' : 'no',
    verified ? `run ${container_runs}` : `none in ${count(container_runs, 'run')}`,
  ];
}

function disagreement({ fault, comparison }: FaultFidelity): string | null {
  if (!comparison) return `${fault}: no scenario passed on the virtual runtime. Try "faultbed faults check ${fault}".`;
  if (comparison.agrees) return null;
  const { component, differing_checks, symptoms_agree, opposed, virtual_only, docker_only } = comparison;
  const lines = differing_checks.map(({ check, detail }) => `${check} failed in containers. ${detail}`);
  if (opposed.length > 0) lines.push(`Moved in opposite ways: ${opposed.join(', ')}`);
  if (!symptoms_agree) lines.push(`Virtual only: ${listed(virtual_only)}`, `Containers only: ${listed(docker_only)}`);
  return [`${component}/${fault}:`, ...lines].join('\n  ');
}

function listed(symptoms: Symptom[]): string {
  const named = symptoms.map(({ component, signal, direction }) => `${component} ${signal} ${direction}`);
  const more = named.length > MOST_LISTED ? ` and ${named.length - MOST_LISTED} more (see --json)` : '';
  return named.slice(0, MOST_LISTED).join('; ') + more || 'nothing';
}
