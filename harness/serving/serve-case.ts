import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { quantile } from '../../contract/averages.js';
import type { Evidence, PackedCase } from '../../contract/evidence.js';
import { groupBy } from '../../contract/group-by.js';
import { formatJson } from '../../contract/json-files.js';
import { TimeShift } from '../../contract/time-shift.js';
import { newScratch, removeScratch } from '../../jobs/scratch.js';
import type { Api } from './api.js';
import { type Asked, Front } from './front.js';
import { grafanaApi } from './grafana-api.js';
import { kubeconfigOf, kubernetesApi } from './kubernetes/kubernetes-api.js';
import { lokiApi } from './loki/loki-api.js';
import { addSeries, makeBlocks, movedTimes } from './prometheus/blocks.js';
import type { Installation } from './prometheus/installation.js';
import { Programs } from './prometheus/programs.js';
import { prometheusApi } from './prometheus/prometheus-api.js';
import { alertSeries, suppliedRoutes } from './prometheus/supplied.js';
import { queryLimit } from './query-limit.js';
import { StoredCase } from './stored-case.js';
import { CaseClock } from './times.js';
import { jaegerApi } from './traces/jaeger-api.js';
import { tempoApi } from './traces/tempo-api.js';
import { TraceStore } from './traces/trace-store.js';

const USUAL_SCRAPE_MS = 15_000;

/** The address of each API, and the path of a kubeconfig. */
export type Endpoints = Record<'prometheus' | 'loki' | 'tempo' | 'jaeger' | 'grafana' | 'kubeconfig', string>;

export interface Serving extends Pick<PackedCase, 'files'> {
  installation: Installation;
  /** In a run. The kubeconfig goes in `folder`, and the moved files in `caseDir`. */
  attempt?: { folder: string; caseDir: string; toolLog: string; sockets: boolean; maxQueries: number };
}

export interface Served {
  endpoints: Endpoints;
  ports: number[];
  movedS: number;
}

/** The usual time between an instance's scrapes. */
function scrapeMsOf({ metrics }: Evidence): number {
  const gaps = [...groupBy(metrics.rows, ({ component, instance }) => `${component} ${instance}`).values()].flatMap(
    (rows) => rows.slice(1).map(({ time }, i) => Date.parse(time) - Date.parse(`${rows[i]?.time}`)),
  );
  return (
    Math.round(
      quantile(
        gaps.filter((ms) => ms > 0),
        0.5,
      ),
    ) || USUAL_SCRAPE_MS
  );
}

/** One case behind its APIs. It can be closed at any time, also while it starts. */
export class CaseServer {
  private readonly scratch = newScratch('faultbed-serve');
  private readonly programs: Programs;
  private readonly front: Front;

  constructor(
    private readonly serving: Serving,
    onAsked?: (asked: Asked) => void,
  ) {
    this.programs = new Programs(serving.installation, this.scratch);
    this.front = new Front(serving.attempt && queryLimit(serving.attempt.maxQueries, serving.attempt.toolLog), onAsked);
  }

  async start(): Promise<Served> {
    const {
      scratch,
      programs,
      front,
      serving: { files, attempt },
    } = this;
    const stored = new StoredCase(files);
    const families = await makeBlocks(stored.seriesDigest, () => stored.series(), programs, scratch);
    const shift = TimeShift.endingNow(stored.evidence.task.window);
    const evidence = stored.moved(shift);
    const clock = new CaseClock(evidence.task.window);
    // Each program works while a file is read.
    const added = [...movedTimes(families, shift.seconds), ...alertSeries(stored.evidence.task)];
    const adding = addSeries(added, programs, scratch);
    adding.catch(() => {});
    const [scrapeMs, loki] = [scrapeMsOf(evidence), lokiApi(evidence, clock)];
    await adding;
    // A backfill has no staleness markers, so with a longer lookback dead pods would linger.
    const starting = programs.serve(join(scratch, 'data'), 2 * scrapeMs);
    starting.catch(() => {});
    const traces = new TraceStore(evidence);
    const own = { loki, tempo: tempoApi(traces, clock), jaeger: jaegerApi(traces, clock) };
    const kubernetes = kubernetesApi(evidence, clock);
    if (attempt) await stored.writeMoved(attempt.caseDir, shift);
    const supplied = suppliedRoutes(evidence.task, families, shift.seconds, scrapeMs);
    const sources = { prometheus: prometheusApi(await starting, clock, shift.seconds, supplied), ...own };
    const apis: Record<string, Api> = { ...sources, grafana: grafanaApi(sources, evidence.changes, clock), kubernetes };

    const socketFor = attempt?.sockets ? (port: number) => join(attempt.folder, `${port}.sock`) : undefined;
    const ports = await Promise.all(Object.entries(apis).map(([name, api]) => front.listen(name, api, socketFor)));
    const { kubernetes: server = '', ...urls } = Object.fromEntries(
      Object.keys(apis).map((name, i) => [name, `http://127.0.0.1:${ports[i]}`]),
    );
    const kubeconfig = join(attempt?.folder ?? scratch, 'kubeconfig');
    writeFileSync(kubeconfig, formatJson(kubeconfigOf(server, evidence)));
    return { endpoints: { ...urls, kubeconfig } as Endpoints, ports, movedS: shift.seconds };
  }

  async close(): Promise<void> {
    this.front.close();
    await this.programs.stop();
    removeScratch(this.scratch);
  }
}
