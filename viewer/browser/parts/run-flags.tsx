import type { RunSummary } from '../../site-data.js';

/** What a reader must know about a run wherever it is shown. */
export function RunFlags({ run }: { run: RunSummary }) {
  return (
    <>
      {run.corrected !== undefined && (
        <span class={run.corrected > 0 ? 'chip warn' : 'chip set'} title="A model mapped its reports to causes.">
          prose{run.corrected > 0 && `, ${run.corrected} corrected`}
        </span>
      )}
      {run.unisolated && (
        <span class="chip warn" title="It ran with no sandbox, so it could have read the labels.">
          unisolated
        </span>
      )}
      {run.partial && (
        <span class="chip warn" title="Only some cases of the partition were chosen.">
          partial
        </span>
      )}
      {run.done < run.planned && (
        <span class={run.stopped ? 'chip warn' : 'chip set'} title="Attempts finished">
          {run.stopped && 'stopped at '}
          {run.done} of {run.planned}
        </span>
      )}
    </>
  );
}
