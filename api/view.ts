import { once } from 'node:events';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../contract/digest.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { VIEW } from '../contract/options/viewing.js';
import type { Supervision } from '../contract/progress.js';
import { readRun } from '../contract/run.js';
import { logSubmission } from '../contract/submissions.js';
import { AnswerKey } from '../harness/scoring/answer-key.js';
import { markRun } from '../harness/scoring/marks.js';
import { isLocked } from '../jobs/folder-lock.js';
import type { SiteRun } from '../viewer/run-data.js';
import { serve } from '../viewer/server.js';
import { type Site, type SiteSource, siteOf } from '../viewer/site.js';
import { openSiteSource } from './site-source.js';

/** Scoring a large run again takes seconds, so it may use only this share of the server's time. */
const MAX_SCORING_SHARE = 0.2;

export interface ViewOptions extends OptionsOf<typeof VIEW>, Supervision {}

export interface Viewer {
  /** Its path is a secret, without which the server gives nothing. */
  url: string;
  close(): Promise<void>;
}

function revisionOf(runDirs: string[]): string {
  const states = runDirs.map((dir) => {
    const file = statSync(join(dir, 'results.jsonl'), { throwIfNoEntry: false });
    return `${file?.size} ${file?.mtimeMs} ${isLocked(dir)}`;
  });
  return sha256(states.join());
}

/** The site as it is now: made again, when asked for, if a run has moved on. */
function following(source: SiteSource, options: ViewOptions): () => Site {
  const key = new AnswerKey(source.testbed, source.labels);
  let site = siteOf(source);
  let [seen, restUntilMs] = [source.revision, 0];
  const reread = ({ run: { dir }, marked }: SiteRun): SiteRun => {
    const run = readRun(dir);
    const finished = run.results.length === run.record.case_ids.length * run.record.protocol.repeats;
    if (marked && finished) logSubmission(source.testbed, run, options);
    return { run, marked: marked && markRun(run, key) };
  };
  return () => {
    const startedMs = performance.now();
    const revision = revisionOf(options.runs ?? []);
    if (revision === seen || startedMs < restUntilMs) return site;
    seen = revision;
    try {
      site = siteOf({ ...source, runs: source.runs.map(reread), revision });
    } catch (error) {
      options.onNotice?.(`Still showing the runs as they were: ${(error as Error).message}`);
    }
    restUntilMs = startedMs + (performance.now() - startedMs) / MAX_SCORING_SHARE;
    return site;
  };
}

/** Serves the report of a testbed and its runs on loopback, until it is closed or the signal is aborted. */
export async function view(options: ViewOptions): Promise<Viewer> {
  const runs = options.runs ?? [];
  const revision = revisionOf(runs);
  const source = await openSiteSource(options.testbed, runs.map(readRun), options);
  const { server, url } = await serve(following({ ...source, revision }, options), options.port ?? 0);
  const closed = once(server, 'close');
  const close = async () => {
    server.close().closeAllConnections();
    await closed;
  };
  options.signal?.addEventListener('abort', close, { once: true });
  if (options.signal?.aborted) await close();
  options.signal?.throwIfAborted();
  return { url, close };
}
