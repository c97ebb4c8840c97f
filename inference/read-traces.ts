import { existsSync } from 'node:fs';
import { InputError } from '../contract/errors.js';
import { isFolder } from '../contract/folders.js';
import { nsOfIso } from '../contract/nanoseconds.js';
import { type ComponentKind, type Span, spanSchema } from '../contract/telemetry.js';
import { grouped, Spool, type SpoolFolder } from '../importer/draft/spool.js';
import { checked } from '../importer/files/bad-row.js';
import { DEAF_SINK, type Reader, type Sink } from '../importer/files/input-file.js';
import { parseExactly } from '../importer/files/json-documents.js';
import { headOf, pathsIn } from '../importer/files/streams.js';
import type { Ledger } from '../importer/ledger.js';
import { kindOfPeer } from '../importer/readers/conventions.js';
import { readJaeger } from '../importer/readers/jaeger.js';
import { NEZHA_TRACE_COLUMNS, readNezhaTraces } from '../importer/readers/nezha.js';
import { readOtlp } from '../importer/readers/otlp.js';
import { readRcaevalTraces } from '../importer/readers/rcaeval.js';
import { formatOf } from '../importer/readers/telemetry-file.js';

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

const readStoredSpans: Reader = (file) =>
  file.lines((line) => {
    const { start, ...span } = checked(spanSchema, parseExactly(line));
    file.span(nsOfIso(start), span);
  });

async function traceReaderOf(path: string): Promise<Reader | undefined> {
  if (!/\.(?:csv|json|jsonl|ndjson)(?:\.gz)?$/i.test(path) && /\.\w+$/.test(path)) return undefined;
  const head = await headOf(path);
  const [first = ''] = head.split('\n', 1);
  if (first.startsWith('{')) {
    if (first.includes('"parent_span_id"')) return readStoredSpans;
  } else if (NEZHA_TRACE_COLUMNS.every((name) => first.includes(name))) return readNezhaTraces;
  else if (first.includes('traceID,spanID,serviceName')) return (file) => readRcaevalTraces(file, undefined);
  const format = formatOf(path, head);
  return format === 'otlp' ? (file) => readOtlp(file) : format === 'jaeger' ? readJaeger : undefined;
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
): Promise<Iterable<TracedSpan[]>> {
  const spool = new Spool(folder);
  const sink: Sink = {
    ...DEAF_SINK,
    span(startNs, span) {
      const { component, instance, name, kind, peer } = span;
      const traced: TracedSpan = {
        component,
        instance,
        name,
        kind,
        peer,
        id: span.span_id,
        parent: span.parent_span_id,
        peerKind: kindOfPeer(span),
        startMs: Number(startNs / 1000n) / 1000,
        durationMs: span.duration_ms,
        failed: span.status === 'error',
      };
      spool.add(`${JSON.stringify(span.trace_id)}\t${JSON.stringify(traced)}`);
      return true;
    },
  };
  const formats = "OTLP/JSON, Jaeger JSON, Nezha's or RCAEval's trace CSV, or a case's traces.jsonl";
  for (const path of paths) {
    if (!existsSync(path)) throw new InputError(`${path}: no such file or folder`);
    const before = ledger.account.kept;
    for (const file of filesUnder(path)) {
      const read = await traceReaderOf(file);
      if (read) ledger.refuseIfUnreadable(await ledger.read(file, read, sink));
    }
    if (ledger.account.kept === before) throw new InputError(`${path}: it holds no spans. Give ${formats}.`);
  }
  return (function* () {
    for (const [, spans] of grouped(spool.sorted())) yield spans.map((json): TracedSpan => JSON.parse(json));
  })();
}
