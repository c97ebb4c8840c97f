import { describe, expect, test } from 'vitest';
import { delayEntry } from '../../../contract/dormancy.js';
import { settingsOfRule } from '../../../contract/standing-rule.js';
import { BUILT_INS } from '../../../harness/agents/built-in/index.js';
import { responder } from '../../../harness/agents/built-in/live/responder.js';
import { at } from '../../fixtures/staged-incident.js';
import { stagedPlatform } from '../../fixtures/staged-platform.js';

const answerOf = (agent, staging) => BUILT_INS.get(agent).diagnose(stagedPlatform(staging), { repeat: 0, priors: {} });
const causeOf = (agent, staging) => answerOf(agent, staging).cause_id;

/** `reports` fills the disk under `store`, while a report takes up `ledger` and a node is lost elsewhere. */
const FLOOD = {
  hops: () => ({ store: { code: 'INTERNAL' } }),
  metrics: {
    reports: { log_kb_per_s: 9000 },
    'node-1': { disk_used_ratio: 1 },
    export: { outbound_per_s: 5 },
    ledger: { rows_scanned_per_s: 90_000 },
    'node-3': { up: 0 },
  },
  ledgerCode: 'DEADLINE_EXCEEDED',
};
const RULE = {
  reports: settingsOfRule({ name: 'verbose-diagnostics', badRatio: 0.35, slowMs: { ledger: 50, mailer: 50 } }),
};
const logChange = (second, ...more) => ({
  ...{ id: 'chg-1', time: at(second), component: 'reports', kind: 'config', summary: 'Applied revision 2' },
  diff: ['log.level: info -> debug', ...more],
});

describe('the investigator', () => {
  test('prefers the fault that reaches the site to surer ones that do not', () => {
    const { cause_id, ranked } = answerOf('investigator', { ...FLOOD, changes: [logChange(55)] });
    expect(cause_id).toBe('reports/log-flood');
    expect(ranked).toEqual(expect.arrayContaining(['node-3/lost-node', 'export/heavy-report']));
  });

  test('goes through a standing reaction to what hurts the watched peer, and says so', () => {
    const { cause_id, explanation } = answerOf('investigator', { ...FLOOD, settings: RULE });
    expect(cause_id).toBe('export/heavy-report');
    expect(explanation).toMatch(/from reports to ledger.*verbose-diagnostics.*go wrong at store/);
  });

  test('passes over a rule that is not acting', () => {
    const metrics = { ...FLOOD.metrics, reports: {}, 'node-1': { disk_latency_ms: 90 } };
    expect(causeOf('investigator', { ...FLOOD, metrics, settings: RULE })).toBe('node-1/slow-disk');
  });

  test('dates a change by when it takes hold', () => {
    const ranked = (change) => answerOf('investigator', { ...FLOOD, changes: [change] }).ranked;
    expect(ranked(logChange(5, delayEntry('schedule', at(58), 53)))[0]).toBe('reports/log-flood');
    expect(ranked(logChange(5))).not.toContain('reports/log-flood');
  });
});

test('the responder ends the cause behind a reaction, and then mends what the reaction left', async () => {
  const taken = [];
  const evidence = stagedPlatform({ ...FLOOD, settings: RULE });
  const shift = { look: async () => evidence, act: async (actions) => taken.push(...actions), goesOn: false };
  expect(await responder.respond(shift)).toEqual({ cause_id: 'export/heavy-report' });
  expect(taken.flatMap(({ do: action, target }) => (target ? `${action} ${target}` : []))).toEqual([
    'end-job export',
    'suspend-job export',
    'restart reports',
  ]);
});

test.each(['n-sigma', 'trace-rule', 'investigator'])('%s answers none to a blip, but not to stale answers', (agent) => {
  const during = (users) => causeOf(agent, { ...FLOOD, metrics: { ...FLOOD.metrics, users } });
  expect(during((second) => ({ errors_per_s: second === 100 ? 10 : 0 }))).toBe('none');
  expect(during({ degraded_per_s: 3 })).not.toBe('none');
});

test("the trace rule keeps to the alerted journey, and blames a store's caller", () => {
  const evidence = stagedPlatform({ ...FLOOD, hops: (second) => (second % 20 ? {} : FLOOD.hops()) });
  evidence.task.objectives.push({ journey: 'reports-0', latency_ms: 200, target: 0.95 });
  expect(BUILT_INS.get('trace-rule').diagnose(evidence).cause_id).toMatch(/^api\//);
});

test('a heuristic sees a pod that was not there while all was calm', () => {
  const evidence = stagedPlatform({ metrics: { mailer: { restarts_total: 4, ready: 0 } } });
  for (const row of evidence.metrics.rows) if (row.component === 'mailer' && row.time > at(60)) row.instance = 'new';
  expect(BUILT_INS.get('n-sigma').diagnose(evidence).cause_id).toBe('mailer/crash-loop');
});
