import { existsSync } from 'node:fs';
import { InputError } from '../contract/errors.js';
import { isFolder } from '../contract/folders.js';
import type { Supervision } from '../contract/progress.js';
import type { ComponentKind, Span } from '../contract/telemetry.js';
import type { SpoolFolder } from '../importer/draft/spool.js';
import { DEAF_SINK, type Sink } from '../importer/files/input-file.js';
import { headOf, pathsIn } from '../importer/files/streams.js';
import type { Ledger } from '../importer/ledger.js';
import { kindOfPeer } from '../importer/readers/conventions.js';
import { type Format, recognise } from '../importer/readers/formats.js';
import { telemetryReader } from '../importer/readers/telemetry-file.js';
import type { Timed } from '../importer/traces/mend-trace.js';
import { TraceSpool } from '../importer/traces/trace-spool.js';

/** What inference needs of a span. */
export interface TracedSpan extends Pick<Span, 'component' | 'instance' | 'name' | 'kind' | 'peer'> {
  id: string;
  parent: string | null;
  peerKind: ComponentKind;
  startMs: number;
  durationMs: number;
  failed: boolean;
}

const MAX_DEPTH = 4;

const TRACE_FORMATS: (Format | undefined)[] = ['otlp', 'jaeger', 'zipkin', 'spans'];

type Spooled = Timed & Pick<TracedSpan, 'instance' | 'peerKind' | 'failed'>;

function tracedSpan({ span, startMs, instance, peerKind, failed }: Spooled): TracedSpan {
  const { component, name = '', kind, peer, span_id: id, parent_span_id: parent, duration_ms: durationMs } = span;
  return { component, instance, name, kind, peer, id, parent, peerKind, startMs, durationMs, failed };
}

function filesUnder(path: string, depth = 0): string[] {
  if (!isFolder(path)) return [path];
  return depth === MAX_DEPTH ? [] : pathsIn(path).flatMap((inner) => filesUnder(inner, depth + 1));
}

/** The traces in some files and folders, one at a time. In a folder, files that hold no traces are passed over. */
export async function readTraces(
  paths: string[],
  folder: SpoolFolder,
  ledger: Ledger,
  onNotice: Supervision['onNotice'],
): Promise<Iterable<TracedSpan[]>> {
  const spool = new TraceSpool<Spooled>(folder);
  const sink: Sink = {
    ...DEAF_SINK,
    span(startNs, whole, from) {
      const { attributes: _, instance, status, ...span } = whole;
      const startMs = Number(startNs / 1000n) / 1000;
      spool.add({ span, startMs, instance, peerKind: kindOfPeer(whole), failed: status === 'error' }, from);
      return true;
    },
  };
  const formats = "OTLP/JSON, Jaeger's or Zipkin's JSON, Nezha's or RCAEval's trace CSV, or a case's traces.jsonl";
  for (const path of paths) {
    if (!existsSync(path)) throw new InputError(`${path}: no such file or folder`);
    const before = ledger.account.kept;
    for (const file of filesUnder(path)) {
      if (file !== path && !/\.(?:csv|json|jsonl|ndjson)(?:\.gz)?$/i.test(file) && /\.\w+$/.test(file)) continue;
      const { format, foreign } = recognise(file, await headOf(file));
      if (foreign && file === path)
        throw new InputError(`${path}: it holds no spans that can be read. This is ${foreign}`);
      if (foreign && /spans|traces|UTF-16/.test(foreign)) onNotice?.(`${file} is passed over. It is ${foreign}`);
      if (TRACE_FORMATS.includes(format))
        ledger.refuseIfUnreadable(await ledger.read(file, telemetryReader({ path: file }, {}), sink));
    }
    if (ledger.account.kept === before) throw new InputError(`${path}: it holds no spans. Give ${formats}.`);
  }
  return (function* () {
    for (const trace of spool.traces()) yield trace.map(tracedSpan);
  })();
}
