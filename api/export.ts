import { InputError } from '../contract/errors.js';
import { HOLD_OUT, TRAINING_EXPORT } from '../contract/options/training.js';
import type { ExportOptions, ExportSummary, HeldOut } from '../exporter/export-cases.js';
import { rewardRule } from '../harness/episodes/reward.js';
import { holdOutOf, namesIn } from './hold-out.js';

export type { ExportOptions, ExportSummary };

const FORMATS_OF = { runs: ['chat'], minReward: ['chat'], callCost: ['chat'], partialCredit: ['chat', 'harbor'] };
const HOLD_OUTS = Object.keys(HOLD_OUT) as (keyof typeof HOLD_OUT)[];

function refuseStrays(options: ExportOptions): void {
  const formatsOf = { ...FORMATS_OF, ...Object.fromEntries(HOLD_OUTS.map((name) => [name, ['chat', 'harbor']])) };
  for (const [name, formats] of Object.entries(formatsOf) as [keyof typeof TRAINING_EXPORT, string[]][]) {
    if (options[name] === undefined || formats.includes(options.format)) continue;
    throw new InputError(`${TRAINING_EXPORT[name].flag.split(' ')[0]} is for --format ${formats.join(' or ')} alone.`);
  }
  const notList = (['runs', ...HOLD_OUTS] as const).find((name) => !Array.isArray(options[name] ?? []));
  if (notList) throw new InputError(`exportCases: ${notList} must be a list.`);
  if (options.endingNow && options.format !== 'otlp') throw new InputError('--ending-now is for --format otlp alone.');
}

async function heldOutBy(options: ExportOptions): Promise<HeldOut> {
  if (!HOLD_OUTS.some((name) => options[name])) return () => false;
  const [{ loadCatalog }, { chooseCases }] = await Promise.all([
    import('../faults/catalog.js'),
    import('../exporter/selection.js'),
  ]);
  const labels = chooseCases(options).chosen.flatMap(({ label }) => label ?? []);
  const holdOut = await holdOutOf(options, namesIn(labels), loadCatalog);
  return (label) => holdOut.covers(label);
}

/** Writes a testbed's cases, or the attempts of runs on it, in another tool's format. Test labels leave only when they are asked for. */
export async function exportCases(options: ExportOptions): Promise<ExportSummary> {
  refuseStrays(options);
  rewardRule(options);
  const heldOut = await heldOutBy(options);
  if (options.format === 'chat') return (await import('./trajectories.js')).exportTrajectories(options, heldOut);
  return (await import('../exporter/export-cases.js')).exportCases(options, heldOut);
}
