import { defineMechanism, MULTIPLE } from '../../mechanism.js';

/** Has a job write a file that its readers have no memory for. The file stays so until the job writes it again. */
export default defineMechanism({
  params: { times_spare: MULTIPLE },
  enforcedBy: 'engine',
  *apply(target, { times_spare }) {
    const { memory_limit_mb, memory_mb } = target.victim.spec;
    // The job runs on after the undo, and so writes a sound file.
    yield* target.set({ jobRunsOn: true });
    return yield* target.set({ fileGrowthMb: times_spare * (memory_limit_mb - memory_mb) });
  },
});
