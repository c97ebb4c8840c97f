import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { metricNotesOf } from '../contract/fields.js';
import { formatJsonLines, writeJson } from '../contract/json-files.js';
import { isoOfNs, NS_PER_MS, nsOfIso } from '../contract/nanoseconds.js';
import { formatOpenMetrics } from '../contract/series.js';
import { otlpDocuments } from './otlp-documents.js';
import type { ExportFormat } from './selection.js';

export const otlp: ExportFormat = {
  async write({ testbed, dir, cases, endingNow }) {
    const notes = metricNotesOf(testbed.publicDir);
    for await (const { id, label, evidence } of cases) {
      const { task, topology } = evidence;
      const shiftNs = endingNow ? BigInt(Date.now()) * NS_PER_MS - nsOfIso(task.window.end) : 0n;
      const moved = (iso: string) => isoOfNs(nsOfIso(iso) + shiftNs);
      mkdirSync(join(dir, id));
      for (const [name, documents] of Object.entries(otlpDocuments(evidence, notes, shiftNs))) {
        for (const document of documents) appendFileSync(join(dir, id, name), formatJsonLines([document]));
      }
      const later = (timeMs: number) => timeMs + 1000 * Math.round(Number(shiftNs / NS_PER_MS) / 1000);
      const families = evidence.series?.map((family) => ({
        ...family,
        series: family.series.map((one) => ({ ...one, timesMs: one.timesMs.map(later) })),
      }));
      if (families) writeFileSync(join(dir, id, 'series.om'), formatOpenMetrics(families));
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
