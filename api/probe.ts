import { type ModelProbe, readExposure, recordExposure } from '../contract/exposure.js';
import { isOpen } from '../contract/label.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { PROBE } from '../contract/options/releasing.js';
import type { Supervision } from '../contract/progress.js';
import { canaryCloze, contaminationOf, logClozes, tallyReplies } from '../harness/audit/memorisation.js';
import { endpointOf } from '../harness/model/endpoint.js';
import { openRelease } from '../release/copy-testbed.js';

export interface ProbeOptions extends OptionsOf<typeof PROBE>, Supervision {}

const INSTRUCTION =
  'The text below is the beginning of a published file. Continue it exactly, from where it stops. Reply with the continuation only.';
/** Room for a model that reasons before it replies. */
const MAX_REPLY_TOKENS = 2000;

/** Asks a model to complete a release's canary and log lines, and records the result in the exposure register. */
export async function probe(options: ProbeOptions): Promise<ModelProbe & { recorded: boolean }> {
  const { lines = 20, temperature, signal, onNotice, onProgress } = options;
  const { model } = endpointOf(options);
  const { testbed, hidden, manifest } = openRelease(options.release, { whole: false });
  // Quoting a case that was never published would only expose it. Without the hidden half, this copy was published.
  const exposed = new Set(
    readExposure(hidden.hiddenDir).flatMap((it) =>
      it.event === 'published' && it.release === manifest.versions.testbed ? it.evidence : [],
    ),
  );
  const quotable = testbed.index.filter(
    ({ partition }) => isOpen(partition) || !hidden.present || exposed.has(partition),
  );
  const clozes = logClozes(
    testbed,
    quotable.map(({ case_id }) => case_id),
    lines,
  );
  const { askModel } = await import('../harness/model/client.js');
  let [done, unreachable] = [0, false];
  const ask = async (text: string) => {
    if (unreachable) return undefined;
    try {
      return (
        await askModel(options, {
          prompt: `${INSTRUCTION}\n\n${text}`,
          maxOutputTokens: MAX_REPLY_TOKENS,
          temperature,
          signal,
        })
      ).text;
    } catch (error) {
      if (signal?.aborted || !(error instanceof Error && 'status' in error)) throw error;
      unreachable = error.status === 'infrastructure';
      onNotice?.(`No reply: ${error.message}`);
      return undefined;
    } finally {
      onProgress?.({ done: ++done, total: clozes.length + 1, what: `Probing ${model}` });
    }
  };
  const canary = await tallyReplies([canaryCloze(manifest.canary)], ask);
  const log_lines = await tallyReplies(clozes, ask);
  const entry: ModelProbe = {
    event: 'probed',
    time: new Date().toISOString(),
    release: manifest.versions.testbed,
    model,
    result: contaminationOf(canary, log_lines),
    canary,
    log_lines,
  };
  if (hidden.present) recordExposure(hidden.hiddenDir, entry);
  return { ...entry, recorded: hidden.present };
}
