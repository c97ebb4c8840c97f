import { expect, test } from 'vitest';
import { PublicTestbed } from '../../contract/testbed.js';
import { workspace } from '../fixtures/workspace.js';
import { recordOf } from './digests.js';
import { holdToGolden, LARGE } from './locked-testbeds.js';

const testbed = holdToGolden(LARGE, workspace());

test.each(['named', 'generated'])(
  'the %s cases have every fault, decoy, blind spot, onset and workload',
  async (name) => {
    const dir = await testbed(name);
    const scenarios = new PublicTestbed(dir).index.map(({ case_id }) => recordOf(dir, case_id).scenario);
    const kinds = (of) => new Set(scenarios.flatMap(of).filter(Boolean)).size;
    expect({
      faults: kinds(({ injection }) => injection?.fault),
      // The tenth decoy, harmless changes, has no entry: every case has some.
      decoys: kinds(({ decoys }) => decoys.map(({ kind }) => kind)),
      blindSpots: kinds(({ blindSpots }) => blindSpots.map(({ kind }) => kind)),
      onsets: kinds(({ injection }) => injection?.shape),
      workloads: kinds(({ workload }) => workload.shape),
    }).toEqual({ faults: 32, decoys: 9, blindSpots: 4, onsets: 3, workloads: 3 });
  },
  600_000,
);
