import { InputError } from '../contract/errors.js';
import type { MapperCalibration } from '../contract/mapping.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { CALIBRATE_MAPPER, MAP_REPORTS } from '../contract/options/scoring.js';
import type { Supervision } from '../contract/progress.js';
import { readRun } from '../contract/run.js';
import { PublicTestbed } from '../contract/testbed.js';
import { calibrateMapper as calibrate } from '../harness/prose/calibrate-mapper.js';
import { mapperOf } from '../harness/prose/map-report.js';
import { type MappingSummary, remap } from '../harness/prose/remap.js';
import { recordedTestbed, refuseAnotherTestbed } from './marked-runs.js';

export interface MapReportsOptions extends OptionsOf<typeof MAP_REPORTS>, Supervision {}

/** Maps a prose run's reports again, or corrects their mappings. */
export async function mapReports(options: MapReportsOptions): Promise<MappingSummary> {
  const { run, model, provider, baseUrl, apiKeyEnv } = options;
  const stored = readRun(run);
  const testbed = new PublicTestbed(options.testbed ?? recordedTestbed(stored));
  refuseAnotherTestbed(stored, testbed);
  if (model === undefined && (provider ?? baseUrl ?? apiKeyEnv)) throw new InputError('Name the mapper with --model.');
  return remap(run, testbed, { ...options, mapper: model === undefined ? undefined : mapperOf(options) });
}

export interface CalibrateMapperOptions extends OptionsOf<typeof CALIBRATE_MAPPER>, Supervision {}

/** Measures how often a mapper agrees with the labels of the built-in reports. */
export async function calibrateMapper(options: CalibrateMapperOptions): Promise<MapperCalibration> {
  return calibrate(mapperOf(options), options);
}
