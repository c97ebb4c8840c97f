import type { Catalog, Slot } from '../../contract/generation.js';
import fillSlot, { type CaseSettings, type FilledSlot } from '../case-job.js';
import { withoutStacks } from './without-stacks.js';

export const INCIDENT_JOB = 'generator/endless/incident-job.js';

export interface IncidentSettings extends CaseSettings {
  /** Taken out here, since a worker on another machine uses its own copy of the catalog. */
  heldOutStacks: string[];
}

const catalogs = new WeakMap<IncidentSettings, Catalog>();

/** Fills the first of the slots that can be filled, as `generate` would. */
export default async function makeIncident(
  slots: Slot[],
  settings: IncidentSettings,
  signal?: AbortSignal,
): Promise<FilledSlot['made']> {
  const catalog = catalogs.get(settings) ?? withoutStacks(settings.catalog, settings.heldOutStacks);
  catalogs.set(settings, catalog);
  for (const slot of slots) {
    const { made } = await fillSlot(slot, { ...settings, catalog }, signal);
    if (made) return made;
  }
  return null;
}
