import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { incidentImporter, START_S } from '../fixtures/incident-files.js';
import { workspace } from '../fixtures/workspace.js';

const importing = incidentImporter(workspace());
const one = (content, entry = { component: 'api' }, name = 'f') =>
  importing({ [name]: content }, { time_zone: 'UTC', files: [{ path: name, ...entry }] });
const jsonl = (...records) => records.map((record) => JSON.stringify(record)).join('\n');

const [S, ISO, TEXT] = [START_S + 307, '2026-03-02T10:05:07Z', 'stock refused'];
const [MS, NS] = [S * 1000, `${S}000000000`];
const POD = 'api-6b7c8d9f5d-x2x4z';
const labels = { app: 'api', pod: POD, level: 'error' };
const stream = { stream: labels, values: [[NS, TEXT]] };
const inner = JSON.stringify({ level: 'error', msg: TEXT });
const event = { timestamp: MS, message: `${inner}\n`, ingestionTime: MS + 900 };
const row = { time: '2026-03-02T10:05:07.000Z', component: 'api', level: 'error', message: TEXT };

test.each([
  ["Loki's reply", { status: 'success', data: { resultType: 'streams', result: [stream], stats: {} } }],
  ["Loki's bare result", [stream]],
  ['a stream a line', jsonl(stream)],
  ['the body of a push', { streams: [stream] }],
  [
    'structured metadata',
    [{ stream: { app: 'api', pod: POD }, values: [[NS, TEXT, { structuredMetadata: { detected_level: 'error' } }]] }],
  ],
  ["Loki's first API", { streams: [{ labels: `{app="api", pod="${POD}"}`, entries: [{ ts: ISO, line: inner }] }] }],
  ['logcli', `2026-03-02T11:05:07+01:00 {app="api", level="error", pod="${POD}"}    ${TEXT}`],
  [
    'logcli with what it prints above',
    `2026/03/02 12:00:00 http://loki:3100/loki/api/v1/query_range?limit=30\n2026/03/02 12:00:00 Common labels: {app="api"}\n\x1b[34m${ISO}\x1b[0m {pod="${POD}"} level=error msg="${TEXT}"`,
  ],
  ['logcli -o jsonl', jsonl({ labels, line: TEXT, timestamp: ISO })],
  ["Grafana's JSON", [{ line: inner, timestamp: NS, fields: { app: 'api', pod: POD } }]],
  ["Grafana's text", `Common labels: {"app":"api","pod":"${POD}"}\n\n${MS}\t2026-03-02T10:05:07.000Z\t${inner}`],
  [
    "Grafana's CSV",
    `labels,Time,Line,tsNs,id\n"${JSON.stringify(labels).replaceAll('"', '""')}",2026-03-02 11:05:07,${TEXT},${NS},7`,
  ],
  [
    "Grafana's CSV with a body",
    `labels,timestamp,body\n"${JSON.stringify(labels).replaceAll('"', '""')}",2026-03-02 11:05:07.000,${TEXT}`,
  ],
  [
    "Logs Insights' Markdown",
    `**CloudWatch Logs Insights**\nstart-time: ${ISO}\n---\n| @timestamp | @log | @logStream | @message |\n| --- | --- | --- | --- |\n| 2026-03-02 10:05:07.000 | 1:/ecs/api | ${POD} | ${inner} |\n---`,
  ],
  ['kubectl --prefix --timestamps', `[pod/${POD}/server] 2026-03-02T10:05:07.000000000Z ${inner}`],
  ['kubectl --prefix', `[pod/${POD}/server] ${jsonl({ ts: S, level: 'error', msg: TEXT })}`],
  [
    "a subscription's documents, end to end",
    JSON.stringify({ messageType: 'CONTROL_MESSAGE', logEvents: [event] }) +
      JSON.stringify({ logGroup: '/ecs/api', logStream: POD, logEvents: [event] }),
  ],
  [
    'Logs Insights by the CLI',
    {
      results: [
        Object.entries({
          '@timestamp': '2026-03-02 10:05:07.000',
          '@message': inner,
          '@logStream': POD,
          '@log': '1:/ecs/api',
          '@ptr': 'x',
        }).map(([field, value]) => ({ field, value })),
      ],
      status: 'Complete',
    },
  ],
  [
    'a CSV with a title',
    `Export;;\n\nDate;Time;Service;Host;Severity;Message\n02.03.2026;11:05:07;api;${POD};ERROR;${TEXT}`,
  ],
  [
    'logfmt with its time last',
    `msg="${TEXT}" until=2031-01-01T00:00:00Z pod=${POD} service=api level=error ts=${ISO}`,
  ],
  [
    'Cloud Logging',
    [
      {
        textPayload: TEXT,
        timestamp: ISO,
        severity: 'ERROR',
        resource: { labels: { container_name: 'api', pod_name: POD } },
      },
    ],
  ],
  [
    'a container called server',
    jsonl({ time: ISO, level: 'error', log: TEXT, kubernetes: { container_name: 'server', pod_name: POD } }),
  ],
  ["a shipper's job", [{ stream: { job: 'fluent-bit', pod: POD }, values: [[NS, inner]] }]],
  [
    "Alloy's job",
    [{ stream: { job: 'loki.source.kubernetes.all', instance: `shop/${POD}:api` }, values: [[NS, inner]] }],
  ],
  [
    "Azure's CSV",
    `TimeGenerated [UTC],Service,Pod,Message\n2026-03-02 10:05:07,api,${POD},"${inner.replaceAll('"', '""')}"`,
  ],
  [
    'journald',
    jsonl({ __REALTIME_TIMESTAMP: `${MS}000`, PRIORITY: '3', MESSAGE: TEXT, SYSLOG_IDENTIFIER: 'api', _HOSTNAME: POD }),
  ],
])('%s says whose line it is, when, and how severe', async (_, content) => {
  const { evidence, summary } = await importing({ f: content }, { time_zone: 'Europe/Berlin' });
  expect([evidence.logs, summary.rows.unread]).toMatchObject([[{ ...row, instance: POD }], 0]);
});

test.each([
  ['filter-log-events', { events: [{ ...event, logStreamName: 's' }], searchedLogStreams: [] }],
  ['get-log-events', { events: [event], nextForwardToken: 'f/1' }],
  ["Logs Insights' JSON", [{ '@timestamp': '2026-03-02 10:05:07.000', '@message': JSON.parse(inner) }]],
  ["Logs Insights' CSV", `@timestamp,@message\n2026-03-02 10:05:07.000,"${inner.replaceAll('"', '""')}"`],
  ["the console's CSV", `timestamp,message\n${MS},"${inner.replaceAll('"', '""')}"`],
  ['an export to S3', `2026-03-02T10:05:07.000Z ${inner}`],
  ['aws logs tail', `2026-03-02T10:05:07.000000+00:00 ecs/api/0f3c ${inner}`],
  ['logcli -o raw', `level=error ts=${ISO} msg="${TEXT}"`],
  ['logcli -o jsonl --no-labels', jsonl({ line: inner, timestamp: ISO })],
  ["a node's CRI file", `${ISO} stderr P ${inner.slice(0, 9)}\n${ISO} stderr F ${inner.slice(9)}`],
  ['docker compose', `api-1  | ${ISO} ${inner}`],
  ['klog behind a timestamp', `${ISO} E0302 11:05:07.000000       1 sync.go:77] ${TEXT}`],
  [
    "Serilog's template",
    jsonl({ '@t': ISO, '@mt': '{Name} {Verb:l}', '@l': 'Error', '@r': ['refused'], Name: 'stock', Verb: 1 }),
  ],
  ["Serilog's rendered form", jsonl({ '@t': ISO, '@m': TEXT, '@i': 'a1', '@l': 'Fatal' })],
  ['MongoDB', jsonl({ t: { $date: ISO }, s: 'E', c: 'NETWORK', msg: TEXT })],
  ['Monolog', jsonl({ message: TEXT, level: 400, level_name: 'ERROR', datetime: ISO })],
  ['Log4j', jsonl({ instant: { epochSecond: S, nanoOfSecond: 0 }, level: 'ERROR', message: TEXT })],
  ["Kubernetes' JSON", jsonl({ ts: MS, caller: 'sync.go:77', msg: TEXT, err: 'closed' })],
  ['Datadog', jsonl({ date: ISO, status: 'error', message: TEXT })],
  ['a duration called time', jsonl({ time: 1_234_567_890, timestamp: ISO, level: 'error', msg: TEXT })],
  ['a zone in a field name', jsonl({ timestamp_utc: '2026-03-02 10:05:07', level: 'error', msg: TEXT })],
  ['a zone in the header', `Time (CET),level,message\n2026-03-02 11:05:07,error,${TEXT}`],
  ['a column of zones', `date,time,level,message,tz\n2026-03-02,19:05:07,error,${TEXT},Asia/Tokyo`],
  ['GELF', jsonl({ timestamp: S, level: 3, short_message: TEXT })],
  ['nulls', jsonl({ time: null, timestamp: S, level: 'error', message: null, msg: TEXT, trace_id: null })],
  ["loghub's CSV", `LineId,Date,Time,Level,Component,Content\n1,2026-03-02,"10:05:07,000",ERROR,Worker,${TEXT}`],
  [
    'OTLP with nulls',
    {
      resourceLogs: [
        {
          resource: null,
          scopeLogs: [
            {
              logRecords: [
                {
                  timeUnixNano: NS,
                  traceId: null,
                  severityText: null,
                  severityNumber: 17,
                  body: { stringValue: TEXT, intValue: null },
                },
              ],
            },
          ],
        },
      ],
    },
  ],
])('%s gives the same line', async (_, content) => {
  const { evidence, summary } = await one(content);
  expect([evidence.logs, summary.rows.unread]).toMatchObject([[row], 0]);
});

test.each([
  ['[Mon Mar 02 10:05:07.000000 2026] [core:error] [pid 7] x', 'error'],
  ['03-02 10:05:07.000  1702  2395 W Window: x', 'warn'],
  ['260302 100507 148 INFO dfs.DataNode: x', 'info'],
  ['20260302-10:5:7:0|Step|30002312|x', 'unknown'],
  [`- ${S} 2026.03.02 dn228 Mar 2 02:05:07 dn228 crond: x`, 'unknown'],
  [`134681 node-246 unix.hw state_change ${S} 1 x`, 'unknown'],
  ['2026-03-02 10:05:07, Warning               CBS    x', 'warn'],
  ['api.log.1.2026-03-01_13:53:08 2026-03-02 10:05:07.000 25746 INFO nova x', 'info'],
  ['Mar 02 10:05:07 node kubelet[9]: W0302 10:05:07.000000 9 a.go:1] got ERROR', 'warn'],
  ['2026-03-02 11:05:07.000 +01:00 [WRN] got ERROR', 'warn'],
  [`${ISO}\tinfo\tserver/main.go:9\tan ERROR was handled`, 'info'],
  ['[GIN] 2026/03/02 - 10:05:07 | 200 | GET /', 'unknown'],
  ['Mar 02, 2026 10:05:07 AM org.shop.Api start\nSEVERE: x', 'error'],
  ['2026-03-02 10:05:07 POST 2048 bytes', 'unknown'],
  ['[2026-03-02 11:05:07] [CET] [error] x', 'error'],
  [`ERRO[${ISO}] x`, 'error'],
  ['2026-03-02 10:05:07.000 UTC [7] LOG:  statement: SELECT ERROR', 'info'],
  [`${ISO} heroku[router]: at=error code=H12`, 'error'],
  ['2026-03-02 10:05:07,000-1234-INFO-x', 'info'],
  [`<11>1 ${ISO} host api - - - x`, 'error'],
  [jsonl({ '@t': ISO, '@mt': 'Up {{ok}}' }), 'info'],
])('%j has its time and level', async (line, level) => {
  const { evidence, summary } = await one(line);
  expect([evidence.logs, summary.rows.unread]).toMatchObject([[{ time: row.time, level }], 0]);
});

test("a stack trace stays with its pod's entry, though kubectl stamps each line and pods interleave", async () => {
  const line = (pod, ns, text) => `[pod/${pod}/app] 2026-03-02T10:05:07.00000000${ns}Z ${text}`;
  const text = [
    line('api-0', 1, 'ERROR failed'),
    line('web-0', 2, ' INFO fine'),
    line('api-0', 3, 'java.io.IOException: closed'),
    line('api-0', 4, ''),
    line('api-0', 5, '\tat A.b(A.java:1)'),
    line('web-0', 6, ' INFO still fine'),
  ];
  expect((await one(text.join('\n'), {})).evidence.logs.map((l) => [l.component, l.message])).toEqual([
    ['api', 'ERROR failed\njava.io.IOException: closed\n\tat A.b(A.java:1)'],
    ['web', 'INFO fine'],
    ['web', 'INFO still fine'],
  ]);
});

test('the parts of a line are joined within their stream, with the spaces at the cut', async () => {
  const { evidence } = await one(`${ISO} stdout P stock \n${ISO} stderr F other\n${ISO} stdout F refused`);
  expect(evidence.logs.map(({ message }) => message).sort()).toEqual(['other', TEXT]);
});

test("klog's lines have the year that the top of their file states", async () => {
  const file = (created) =>
    `Log file created at: ${created} 10:00:00\nRunning on machine: a\nE0302 10:05:07.000000 1 a.go:1] ${TEXT}\n`;
  const { evidence, summary } = await one(file('2025/03/01') + file('2025/12/31'));
  expect([evidence.logs, summary.rows]).toMatchObject([[row], { outside_window: 1, unread: 0 }]);
});

test('a table of levels and sentences is not taken for metrics', async () => {
  const table = `time,level,details,took\n${ISO},ERROR,${TEXT},5`;
  await expect(one(table)).rejects.toThrow(/read as csv-logs, every message is empty.*details/);
});

test('a time that a line only speaks of is not its own', async () => {
  const text = `${ISO} ERROR failed\nValueError: bad date 2026-03-02 10:50:00\nIt is valid until 2026-03-02 10:45:00`;
  const { evidence, summary } = await one(text);
  expect([evidence.logs, summary.rows.unread]).toMatchObject([
    [{ time: row.time, message: 'ERROR failed\nValueError: bad date 2026-03-02 10:50:00' }],
    1,
  ]);
});

test('a bar in a message of a table drawn with bars loses nothing', async () => {
  const { evidence } = await one(`| timestamp | message |\n|---|---|\n| ${MS} | a|b |`);
  expect(evidence.logs).toMatchObject([{ time: row.time, message: 'a|b' }]);
});

test('text that is not UTF-8 is refused by line, and read in a stated encoding', async () => {
  const start = `${ISO} ${'x'.repeat(99)}\r\n`.repeat(1000);
  const bytes = Buffer.from(`${start}${ISO} caf\xe9 \x80`, 'latin1');
  await expect(one(bytes)).rejects.toThrow(/f:1001: this is not UTF-8 text.*encoding: windows-1252/);
  const last = async (...args) => (await one(...args)).evidence.logs.at(-1).message;
  expect(await last(bytes, { component: 'api', encoding: 'windows-1252' })).toBe('café €');
  const wide = Buffer.from(`\uFEFF${ISO} café`, 'utf16le');
  await expect(one(wide)).rejects.toThrow(/encoding: utf-16le/);
  expect(await last(wide, { component: 'api', encoding: 'utf-16le' })).toBe('café');
  expect(await last(`${ISO} its own \uFFFD`)).toBe('its own \uFFFD');
  await expect(one(wide, { encoding: 'ansi' })).rejects.toThrow(/incident.yaml:\d+: "ansi" is not an encoding/);
});

const lines = (...entries) => entries.map(([second, text]) => `${START_S + second} INFO ${text}\n`).join('');
const both = (files) => importing(files, { files: Object.keys(files).map((path) => ({ path, component: 'api' })) });

test('what two files hold twice is kept once, and what a program said twice stays', async () => {
  const text = lines([1, 'a'], [2, 'b'], [2, 'b'], [3, 'c']);
  const { evidence, summary } = await both({
    'a.log': text,
    'a.log.gz': gzipSync(text),
    'b.log': lines([3, 'c'], [4, 'd']),
  });
  expect(evidence.logs.map(({ message }) => message.at(-1)).join('')).toBe('abbcd');
  expect(summary.files.map(({ kept, copies }) => [kept, copies])).toEqual([
    [4, 0],
    [0, 4],
    [1, 1],
  ]);
});

test('two replicas that say one thing alike by chance both keep it', async () => {
  const { summary } = await both({
    'a.log': lines([1, 'a'], [2, 'down'], [3, 'c']),
    'b.log': lines([1, 'x'], [2, 'down'], [3, 'z']),
  });
  expect(summary.rows).toMatchObject({ kept: 6, copies: 0 });
});
