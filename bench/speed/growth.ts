import { type Figure, megabytes, type Row, times } from './row.js';
import type { Made, Testbeds } from './testbeds.js';
import { type Cost, costOf } from './timed.js';

const casesOf = ({ sizes }: Testbeds) => (sizes.growthIsStandard ? 'standard cases' : 'one-minute cases');

export const moreCases: Row = async (testbeds) => {
  const [few, many] = await testbeds.growth();
  const ratio = many.seconds / many.cases / (few.seconds / few.cases);
  return [
    {
      work: 'Ten times the cases: time per case',
      measured: times(ratio),
      target: '1.1× or less',
      met: ratio <= 1.1,
      basis: `${few.cases} and ${many.cases} ${casesOf(testbeds)} in ${few.seconds.toFixed(0)} s and ${many.seconds.toFixed(0)} s`,
    },
  ];
};

export const memory: Row = async (testbeds) => {
  const [few, many] = await testbeds.growth();
  const run = ({ dir }: Made) =>
    costOf(['run', dir, '--agent', 'n-sigma', '--partition', 'all', '--workers', '2', '--out', `${dir}-run`]);
  const figure = (doing: string, small: Cost, large: Cost): Figure => ({
    work: `Peak memory, ${doing} ${many.cases} cases`,
    measured: `${megabytes(large.peakBytes)}, ${times(large.peakBytes / small.peakBytes)}`,
    target: 'under 1 GB, 1.2× or less',
    met: large.peakBytes < 1e9 && large.peakBytes <= 1.2 * small.peakBytes,
    basis: `${megabytes(small.peakBytes)} for ${few.cases}; ${casesOf(testbeds)}, two workers`,
  });
  const figures = [figure('generating', few, many), figure('running', await run(few), await run(many))];
  if (testbeds.sizes.growthIsStandard) return figures;

  // Short cases show the growth, but not the level.
  const standard = await testbeds.standard(2);
  const level = (doing: string, { peakBytes }: Cost): Figure => ({
    work: `Peak memory, ${doing} standard cases`,
    measured: megabytes(peakBytes),
    target: 'under 1 GB',
    met: peakBytes < 1e9,
    basis: `${standard.cases} cases, two workers`,
  });
  return [...figures, level('generating', standard), level('running', await run(standard))];
};
