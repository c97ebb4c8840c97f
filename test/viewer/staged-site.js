import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { gzipSync } from 'node:zlib';
import { attemptPath } from '../../contract/attempt.js';
import { packCase } from '../../contract/evidence.js';
import { formatJson, writeJson } from '../../contract/json-files.js';
import { formatMetricsCsv } from '../../contract/metrics.js';
import { readRun } from '../../contract/run.js';
import { CONTROL_FILE, RECORD_FILE } from '../../contract/testbed.js';
import { storeCaseFiles } from '../../contract/testbed-writer.js';
import { madeUpEvidence } from '../fixtures/made-up-testbed.js';

export const SEED = 'c0ffee5eedc0ffee5eedc0ffee5eed00';
export const MARKUP = '</script><img src=x onerror="window.ranMarkup=true">';
export const FORMULA = '=1+1\nsecond line';
export const at = (seconds) => new Date(Date.UTC(2026, 0, 1) + seconds * 1000).toISOString();

/** From 60 s, `api` is five times slower and `web` fails half of its requests. */
function metrics(faulty) {
  const rows = Array.from({ length: 24 }, (_, i) => 5 * (i + 1)).flatMap((s) =>
    ['web', 'api', 'store'].map((component) => {
      const hurt = (name) => faulty && s > 60 && component === name;
      const values = [1, 20, hurt('web') ? 10 : 0, hurt('api') ? 200 : 40];
      return { time: at(s), component, instance: `${component}-0`, values };
    }),
  );
  return { columns: ['up', 'requests_per_s', 'errors_per_s', 'latency_p95_ms'], rows };
}

/** Gives a made-up case an incident, a record, a control, and text that a careless page would run. */
export function stageCase(testbedDir, { case_id, component, fault }, { logLines = 0, ...replaced } = {}) {
  const evidence = madeUpEvidence(case_id, component, fault);
  const line = (seconds, message) => ({
    time: at(seconds),
    component: 'api',
    instance: 'api-0',
    level: 'info',
    message,
  });
  const filler = Array.from({ length: logLines }, (_, i) => line((120 * i) / logLines, `served request ${i}.`));
  evidence.logs = [...evidence.logs, line(80, MARKUP), line(81, FORMULA), ...filler];
  evidence.topology.components.push({ name: MARKUP, kind: 'service' }, { name: '__proto__', kind: 'cache' });
  evidence.topology.calls.push({ from: 'api', to: MARKUP }, { from: 'api', to: '__proto__' });
  storeCaseFiles(testbedDir, 'public', case_id, packCase({ ...evidence, metrics: metrics(true), ...replaced }).files);
  const record = {
    format_version: 1,
    case_id,
    onset: at(60),
    proof: 'control',
    checks: [{ check: 'impact', passed: true, detail: 'browse: 50% good, against a target of 95%.' }],
    scenario: { seed: SEED },
    injection: [{ component, fault }],
    changed: {
      metrics: [{ component: 'api', instance: 'api-0', metric: 'latency_p95_ms', direction: 'up' }],
      logs: [],
      spans: [],
    },
  };
  const control = gzipSync(formatMetricsCsv(metrics(false)));
  storeCaseFiles(testbedDir, 'hidden', case_id, { [RECORD_FILE]: formatJson(record), [CONTROL_FILE]: control });
  return evidence;
}

/** The result of a live attempt that acts at 30 s, and avoids a share of the harm. */
export function liveResult({ cause_id }, share) {
  const curve = (badAfter) => Array.from({ length: 40 }, (_, i) => (i < 2 ? 100 : badAfter));
  const live = {
    steps: [
      { at_s: 30, do: 'restart', target: MARKUP },
      { at_s: 300, do: 'scale', target: 'api', value: 3 },
    ],
    harm_avoided: cause_id === 'none' ? null : share,
    resolved: share > 0.7,
    mitigated_s: share > 0.7 ? 30 : 600,
    harm_added: 7,
    needless_actions: 1,
    bad_requests: { step_s: 15, nothing: curve(100), agent: curve(100 - 100 * share), remedy: curve(0) },
  };
  return { cause_id, live };
}

/** Gives each attempt of a stored run the transcript that `transcriptOf(result)` returns. */
export function stageTranscripts(runDir, transcriptOf) {
  for (const result of readRun(runDir).results) {
    const path = attemptPath(runDir, result.case_id, result.repeat);
    mkdirSync(dirname(path), { recursive: true });
    writeJson(path, {
      format_version: 1,
      result,
      started_at: at(0),
      input: { evidence_sha256: '' },
      output: result.cause_id ?? '',
      transcript: transcriptOf(result),
      retries: [],
      versions: {},
    });
  }
  return runDir;
}
