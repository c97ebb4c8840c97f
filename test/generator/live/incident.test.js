import { expect, test } from 'vitest';
import { platformCase } from '../../../bench/platform-case.js';
import { evidenceFile, PLATFORM_FILES } from '../../../contract/evidence.js';
import { Incident } from '../../../generator/live/incident.js';
import { LiveToolbox } from '../../../harness/live/live-toolbox.js';
import { livePlay, on } from '../../fixtures/live-play.js';

const { evidence: stored } = await platformCase('wrong-address');
const { play, yardsticks, cause, change } = await livePlay('wrong-address');
const reportedMs = Date.parse(stored.task.reported_at);

function opened() {
  const incident = new Incident(play, stored.task, true, () => yardsticks);
  const toolbox = new LiveToolbox(incident, 60);
  return { incident, call: (name, input) => toolbox.call(name, input) };
}

const linesOf = (evidence, file) => evidenceFile(evidence, file).toString().split('\n').sort();

test('at the report, the evidence is that of the case', () => {
  const evidence = opened().incident.evidence();
  for (const file of PLATFORM_FILES) expect(linesOf(evidence, file), file).toEqual(linesOf(stored, file));
});

test('later it reaches to the present and no further, and shows what was done', () => {
  const { incident, call } = opened();
  call('act', { actions: [on('roll-back', change), { do: 'wait', value: 55 }] });
  const { metrics, logs, spans, objects, changes } = incident.evidence();
  const times = [metrics.rows, logs, spans, objects].map((rows) =>
    rows.map(({ time, start }) => Date.parse(time ?? start)),
  );
  for (const own of times) {
    const lastS = (own.reduce((a, b) => Math.max(a, b)) - reportedMs) / 1000;
    expect([lastS > 15, lastS <= 60]).toEqual([true, true]);
  }
  expect(logs.slice(0, stored.logs.length)).toEqual(stored.logs);
  expect(changes.at(-1)).toMatchObject({ id: 'op-1', component: cause, summary: `Rolled back ${change}` });
  expect(call('get_object', { kind: 'ConfigMap', name: `${cause}-config` }).output).toMatch(
    /client.endpoints\W+cluster-dns/,
  );
});

test('calls take their time, and the task and refused actions take none', () => {
  const { incident, call } = opened();
  const timeAfter = (name, input) => call(name, input) && incident.nowS;
  expect([
    timeAfter('describe_case'),
    timeAfter('list_changes'),
    timeAfter('get_trace', {}),
    timeAfter('act', { actions: [] }),
    timeAfter('wait', { seconds: 45 }),
    timeAfter('probe', { kind: 'traces' }),
    timeAfter('act', { actions: Array(3).fill(on('restart', 'kitchen')) }),
    timeAfter('wait', { seconds: 600 }),
  ]).toEqual([0, 10, 20, 20, 65, 95, 110, 600]);
  expect(call('act', { actions: [on('restart', 'kitchen')] })).toMatchObject({ is_error: true, output: /Time is up/ });
});

test('a list with a bad action changes nothing', () => {
  const { incident, call } = opened();
  const { output, is_error } = call('act', { actions: [on('roll-back', change), on('restart', 'kichen')] });
  expect([is_error, output]).toEqual([true, 'Action 2 (restart): unknown target "kichen". Did you mean "kitchen"?']);
  expect(incident.finish()).toMatchObject({ steps: [], harm_avoided: 0 });
});

test('the reply to the right action is that to a wrong one', () => {
  const other = stored.changes.find(({ id }) => id !== change).id;
  const reply = (id) =>
    opened()
      .call('act', { actions: [on('roll-back', id)] })
      .output.replace(id, 'ID');
  expect(reply(change)).toBe(reply(other));
});

test('looking changes nothing: the outcome is that of the steps alone', async () => {
  const { incident, call } = opened();
  for (const name of ['group_logs', 'group_spans', 'list_series']) call(name);
  call('probe', { kind: 'debug-logs', target: cause });
  call('act', { actions: [{ do: 'roll-back', target: change }] });
  const { outcome } = await livePlay('wrong-address');
  expect(incident.finish()).toEqual(outcome([{ do: 'roll-back', target: change }], 60));
});

test('probes show more of what is happening', () => {
  const { incident, call } = opened();
  const rootsSince = (fromS) =>
    incident
      .evidence()
      .spans.filter(({ component, start }) => component === 'users' && Date.parse(start) >= reportedMs + 1000 * fromS);
  const [, kept] = /All (\d+) user/.exec(call('probe', { kind: 'traces' }).output);
  expect([rootsSince(0).length, kept > 300]).toEqual([Number(kept), true]);
  call('probe', { kind: 'debug-logs', target: cause });
  expect(call('search_logs', { component: cause, level: 'debug', pattern: 'attempt=' }).output).toContain(
    'status=UNAVAILABLE',
  );
  expect(call('probe', { kind: 'profile', target: 'orders' }).output).toMatch(
    /threads: orders-\S+ place > card-network/,
  );

  const failed = (output, pods) => Number(new RegExp(`${pods}: served \\d+, failed (\\d+)`).exec(output)[1]);
  const { output } = call('probe', { kind: 'canary', target: change });
  expect(failed(output, '\\(canary\\)')).toBeLessThan(failed(output, '\\w') / 5);
  expect(incident.finish()).toMatchObject({
    steps: [{ do: 'canary', at_s: 100 }],
    resolved: false,
    needless_actions: 0,
  });
});
