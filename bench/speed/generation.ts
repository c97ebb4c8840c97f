import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { PublicTestbed } from '../../contract/testbed.js';
import { FIRST_RELEASE } from './first-release.js';
import { megabytes, type Row, times } from './row.js';

const STANDARD_CASES = 486;
const LEAST_TIMES_REAL = 420;
/** The first release's speed on the machine that the target was set for. */
const RELEASED_TIMES_REAL = 330;

function evidenceSecondsIn(testbed: PublicTestbed): number {
  let evidenceS = 0;
  for (const { case_id } of testbed.index) {
    const { start, end } = testbed.evidence(case_id).task.window;
    evidenceS += (Date.parse(end) - Date.parse(start)) / 1000;
  }
  return evidenceS;
}

export const expert: Row = async (testbeds) => {
  const { testbed, seconds, cases, peakBytes } = await testbeds.expert();
  const timesReal = evidenceSecondsIn(testbed) / seconds;
  const basis = `${cases} expert cases in ${seconds.toFixed(1)} s`;
  return [
    { work: 'The same for expert', measured: times(timesReal), target: '100× or more', met: timesReal >= 100, basis },
    {
      work: 'Its peak memory',
      measured: megabytes(peakBytes),
      target: 'under 1,500 MB',
      met: peakBytes < 1.5e9,
      basis,
    },
  ];
};

export const realTime: Row = async (testbeds) => {
  const { testbed, seconds, cases } = await testbeds.standard(1);
  const released = await testbeds.standardOfFirstRelease();
  if (released.testbed.fingerprint !== testbed.fingerprint) throw new Error(`${FIRST_RELEASE} made another testbed`);
  const leastGain = LEAST_TIMES_REAL / RELEASED_TIMES_REAL;
  const evidenceS = evidenceSecondsIn(testbed);
  return [
    {
      work: 'Evidence time over wall time, one worker',
      measured: times(evidenceS / seconds),
      target: `${LEAST_TIMES_REAL}× or more`,
      met: evidenceS / seconds >= LEAST_TIMES_REAL,
      basis: `${cases} standard cases in ${seconds.toFixed(1)} s`,
    },
    {
      work: `The same testbed, against ${FIRST_RELEASE}`,
      measured: times(released.seconds / seconds),
      target: `${times(leastGain)} or more`,
      met: released.seconds / seconds >= leastGain,
      basis: `${released.seconds.toFixed(1)} s there, ${times(evidenceS / released.seconds)} real time`,
    },
  ];
};

export const twoWorkers: Row = async (testbeds) => {
  const [one, two] = [await testbeds.standard(1), await testbeds.standard(2)];
  if (one.testbed.fingerprint !== two.testbed.fingerprint)
    throw new Error('one and two workers made different testbeds');
  return [
    {
      work: 'Two workers against one',
      measured: times(one.seconds / two.seconds),
      target: '1.7× or more',
      met: one.seconds / two.seconds >= 1.7,
      basis: `${one.seconds.toFixed(1)} s and ${two.seconds.toFixed(1)} s for ${one.cases} standard cases`,
    },
  ];
};

export const disk: Row = async (testbeds) => {
  const { publicDir, index } = await testbeds.standardToRead();
  const bytes = readdirSync(publicDir, { recursive: true, encoding: 'utf8' })
    .map((name) => statSync(join(publicDir, name)))
    .reduce((sum, { size, blocks }) => sum + Math.max(size, 512 * blocks), 0);
  const whole = (bytes * STANDARD_CASES) / index.length;
  return [
    {
      work: "The standard testbed's public/ on disk",
      measured: megabytes(whole),
      target: 'under 600 MB',
      met: whole < 600e6,
      basis: index.length === STANDARD_CASES ? `all ${STANDARD_CASES} cases` : `estimated from ${index.length} cases`,
    },
  ];
};
