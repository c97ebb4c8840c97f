import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digestOf } from '../../contract/digest.js';
import { InputError } from '../../contract/errors.js';
import { evidenceFile, readStoredFile } from '../../contract/evidence.js';
import { cacheDir } from '../../contract/folders.js';
import { readJson, writeJson } from '../../contract/json-files.js';
import { PACKAGE_VERSION } from '../../contract/package.js';
import type { Task } from '../../contract/task.js';
import { HiddenTestbed, type PublicTestbed } from '../../contract/testbed.js';
import { catalogDigest, faultOf } from '../../faults/catalog.js';
import { loadMechanism } from '../../faults/load-mechanisms.js';
import { additionsOf, loadSubsystems } from '../../faults/load-subsystems.js';
import { Incident } from '../../generator/live/incident.js';
import type { Play } from '../../generator/live/live-run.js';
import { type Yardsticks, yardsticksOf, yardsticksSchema } from '../../generator/live/outcome.js';
import type { Scenario } from '../../generator/scenarios/scenario.js';
import { standingMechanisms } from '../../generator/try-scenario.js';
import { generationsOf } from '../../release/provenance.js';
import { PLATFORM_VERSION } from '../../simulator/version.js';

/** A case's scenario, from the hidden half, and a name that covers all that decides how it runs. */
export async function playOf(testbed: PublicTestbed, caseId: string): Promise<Play & { digest: string }> {
  const hidden = new HiddenTestbed(testbed);
  const [record, latest] = [hidden.record(caseId), generationsOf(hidden.hiddenDir).at(-1)];
  if (!record?.scenario.alert || !latest)
    throw new InputError(`--live: the hidden half has no scenario of case ${caseId} on a platform.`);
  const { catalog, simulator_version } = latest;
  if (simulator_version !== PLATFORM_VERSION)
    throw new InputError(
      `--live: these cases were made by simulator ${simulator_version}, and this Faultbed has simulator ${PLATFORM_VERSION}. Generate them again, or use the Faultbed that made them.`,
    );
  await loadSubsystems(catalog);
  const stored = record.scenario as unknown as Scenario;
  const scenario = { ...stored, additions: additionsOf(catalog), stacks: catalog.stacks };
  const { injection } = scenario;
  return {
    scenario,
    mechanism: injection && (await loadMechanism(catalog, faultOf(catalog, injection.fault).mechanism)),
    standing: await standingMechanisms(scenario, catalog),
    digest: digestOf([stored, catalogDigest(catalog), PLATFORM_VERSION, PACKAGE_VERSION]),
  };
}

/** They take two more runs, and are the same for every attempt. */
export function keptYardsticks(play: Play & { digest: string }): Yardsticks {
  const path = join(cacheDir('live'), `${play.digest}.json`);
  if (existsSync(path)) return readJson(path, yardsticksSchema);
  const yardsticks = yardsticksOf(play);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeJson(path, yardsticks);
  return yardsticks;
}

/** Runs a case again up to its report, and makes sure that this gives the case. */
export async function openIncident(testbed: PublicTestbed, task: Task, watched: boolean): Promise<Incident> {
  const play = await playOf(testbed, task.case_id);
  const incident = new Incident(play, task, watched, () => keptYardsticks(play));
  if (
    !evidenceFile(incident.evidence(), 'metrics.csv').equals(
      readStoredFile(testbed.caseDir(task.case_id), 'metrics.csv'),
    )
  )
    throw new InputError(
      `--live: running case ${task.case_id} again does not give its metrics. Check the testbed with "faultbed verify --reproduce".`,
    );
  return incident;
}
