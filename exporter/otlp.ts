import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Evidence } from '../contract/evidence.js';
import { metricNotesOf } from '../contract/fields.js';
import { formatJsonLines, writeJson } from '../contract/json-files.js';
import { isoOfNs, NS_PER_MS, nsOfIso } from '../contract/nanoseconds.js';
import { formatOpenMetrics } from '../contract/series.js';
import { TimeShift } from '../contract/time-shift.js';
import { otlpDocuments } from './otlp-documents.js';
import type { ExportFormat } from './selection.js';

/** On a platform, lines and objects also hold times of their own. */
function withTextMoved(evidence: Evidence, shift: TimeShift): Evidence {
  if (!evidence.objects || shift.seconds === 0) return evidence;
  return {
    ...evidence,
    logs: evidence.logs.map((line) => ({ ...line, message: shift.applied(line.message) })),
    objects: evidence.objects.map((state) => ({
      ...state,
      object: JSON.parse(shift.applied(JSON.stringify(state.object))),
    })),
  };
}

export const otlp: ExportFormat = {
  async write({ testbed, dir, cases, endingNow }) {
    const notes = metricNotesOf(testbed.publicDir);
    for await (const { id, label, evidence } of cases) {
      const { task, topology } = evidence;
      const shiftNs = endingNow ? BigInt(Date.now()) * NS_PER_MS - nsOfIso(task.window.end) : 0n;
      const moved = (iso: string) => isoOfNs(nsOfIso(iso) + shiftNs);
      const shift = new TimeShift(task.window, Math.round(Number(shiftNs / NS_PER_MS) / 1000));
      mkdirSync(join(dir, id));
      for (const [name, documents] of Object.entries(otlpDocuments(withTextMoved(evidence, shift), notes, shiftNs))) {
        for (const document of documents) appendFileSync(join(dir, id, name), formatJsonLines([document]));
      }
      const series = evidence.series && shift.appliedToSeries(`${formatOpenMetrics(evidence.series)}`);
      if (series) writeFileSync(join(dir, id, 'series.om'), series);
      const window = { start: moved(task.window.start), end: moved(task.window.end) };
      const alert = task.alert && { ...task.alert, time: moved(task.alert.time) };
      writeJson(join(dir, id, 'task.json'), { ...task, alert, window, reported_at: moved(task.reported_at) });
      writeJson(join(dir, id, 'topology.json'), topology);
      if (label) appendFileSync(join(dir, 'labels.jsonl'), formatJsonLines([label]));
    }
    return [
      "Each line is one OTLP/JSON request, for the Collector's otlpjsonfile receiver or a POST to /v1/traces, /v1/logs or /v1/metrics.",
    ];
  },
};
