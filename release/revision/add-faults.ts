import { dirname, resolve } from 'node:path';
import type { Catalog } from '../../contract/generation.js';
import type { Changes } from '../../contract/revision.js';
import { storeCaseFiles } from '../../contract/testbed-writer.js';
import type { YamlFile } from '../../contract/yaml-file.js';
import { catalogDigest, catalogFor, loadCatalog } from '../../faults/catalog.js';
import { subsystemDigests } from '../../faults/load-subsystems.js';
import { addGeneration } from '../provenance.js';
import { remakeCases, type Working } from '../remake-cases.js';
import type { Draft } from './draft.js';

const EXAMPLES = 5;

/**
 * Adds the faults that the release's catalog lacks. Every case is then made again, for two reasons: a case whose allowed
 * causes left the new faults out would give itself away, and a new signature may hold in an old case.
 */
export async function addFaults(
  draft: Draft,
  { add_faults }: Changes,
  file: YamlFile,
  working: Working,
): Promise<void> {
  if (!add_faults) return;
  const refuse = (message: string) => file.error(['add_faults'], message);
  const { latest } = draft.generations(refuse);
  const simulated = draft.labels.filter(({ origin }) => origin === 'simulated');
  if (simulated.some(({ runtime }) => runtime !== 'virtual')) {
    throw refuse(
      'cases that ran in containers cannot be checked against new faults. Generate a new testbed with --catalog.',
    );
  }
  const offered = await loadCatalog(add_faults.catalog && resolve(dirname(file.path), add_faults.catalog));
  const old = latest.catalog;
  const added = catalogFor(latest.spec, offered).faults.filter(
    ({ id }) => !old.faults.some((fault) => fault.id === id),
  );
  if (added.length === 0) throw refuse('the catalog has no fault that the release lacks.');
  if (offered.subsystems && subsystemDigests(offered).join() !== subsystemDigests(old).join()) {
    throw refuse(
      "the catalog's subsystems are not those of the release, and would change every case. Generate a new testbed with --catalog.",
    );
  }
  const catalog: Catalog = {
    systems: old.systems,
    faults: [...old.faults, ...added].sort((a, b) => (a.id < b.id ? -1 : 1)),
    mechanisms: { ...offered.mechanisms, ...old.mechanisms },
    ...(old.subsystems && { subsystems: old.subsystems }),
  };
  addGeneration(draft.hiddenDir, { ...latest, catalog, catalog_digest: catalogDigest(catalog) });
  const failures: string[] = [];
  await remakeCases(draft.hiddenDir, simulated, working, (label, remade) => {
    if (!remade || 'reason' in remade)
      return void failures.push(`  ${label.case_id}: ${remade?.detail ?? 'the seed gives no such case'}`);
    storeCaseFiles(draft.dir, 'public', label.case_id, remade.packed.files);
    draft.cases.set(label.case_id, { label, sha256: remade.packed.sha256 });
  });
  if (failures.length > 0) {
    const head = `with the new faults, ${failures.length} cases no longer pass their checks. Sharpen the signatures, or retire these cases:`;
    throw refuse(
      [head, ...failures.sort().slice(0, EXAMPLES), ...(failures.length > EXAMPLES ? ['  …'] : [])].join('\n'),
    );
  }
  draft.note({ kind: 'add_faults', reason: add_faults.reason, cases: [], partition: null });
}
