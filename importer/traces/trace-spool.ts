import { Spool, type SpoolFolder } from '../draft/spool.js';
import type { InputFile } from '../files/input-file.js';
import { mendTrace, type Timed } from './mend-trace.js';

/** A trace is held in memory. One that is larger, which is a tracer's bug, is taken in parts. */
const MAX_TRACE_SPANS = 50_000;

/** Gathers spans from any number of files into whole traces. Import and inference both read traces through it. */
export class TraceSpool<T extends Timed> {
  private readonly spool: Spool;
  private readonly files = new Map<InputFile, number>();
  private added = 0;

  constructor(folder: SpoolFolder) {
    this.spool = new Spool(folder);
  }

  /** `keptBy` is the file that counted the span as kept, and is told if it is a copy. */
  add(item: T, keptBy: InputFile | undefined): void {
    if (keptBy && !this.files.has(keptBy)) this.files.set(keptBy, this.files.size);
    const order = (this.added++).toString(36).padStart(8, '0');
    const json = JSON.stringify({ ...item, file: keptBy && this.files.get(keptBy) });
    this.spool.add(`${JSON.stringify(item.span.trace_id)}\t${order}${json}`);
  }

  /** Each trace, mended, with its spans in the order in which they were read. */
  *traces(): Generator<T[]> {
    const files = [...this.files.keys()];
    let trace: (T & { file?: number })[] = [];
    const mended = () => mendTrace(trace, ({ file = -1 }) => files[file]?.copy());
    for (const line of this.spool.sorted()) {
      const item: T = JSON.parse(line.slice(line.indexOf('\t') + 9));
      if (trace[0] && (trace[0].span.trace_id !== item.span.trace_id || trace.length === MAX_TRACE_SPANS)) {
        yield mended();
        trace = [];
      }
      trace.push(item);
    }
    if (trace.length > 0) yield mended();
  }
}
