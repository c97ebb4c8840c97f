// Formats that people have at hand and that are not read: what each is, and what to do instead.

const UTF_16 = 'UTF-16, not UTF-8 text. Save it as UTF-8, or give this file "encoding: utf-16le" (or utf-16be).';

const BINARY: [start: string, what: string][] = [
  ['PK\x03\x04', 'a zip archive or an Excel workbook. Unpack it, or save the sheet as CSV.'],
  ['PAR1', 'a Parquet file. Save it as CSV or JSON.'],
  ['\x1f\uFFFD\x08', 'gzipped. End its name in .gz.'],
  ['%PDF', 'a PDF document. Export the data behind it.'],
  ['\uFFFDPNG', 'a picture. Export the data behind it.'],
  ['\uFFFD\uFFFD', UTF_16],
];

const TEXT: [RegExp, string][] = [
  [/^\s*<(?:!doctype html|html)/i, 'a web page, perhaps a login form. Fetch the data again.'],
  [/^\s*<(?:\?xml|Events?\b)/, 'XML. Export it as JSON or CSV.'],
  [
    /^# (?:HELP|TYPE) \w+ |^[\w:]+\{\w+=".*"\} (?:=>|[\d.e+-]+(?: [\d.]+)?)\r?\n/,
    'a scrape in Prometheus\'s text format. Save a reply to query_range, or name the server under "queries".',
  ],
  [/^(?:.*\n)?EVENTS\t/, 'the text output of the AWS CLI. Run it with --output json.'],
  [
    /^(?:apiVersion: |Name: +\S+\r?\nNamespace: )/,
    'a description of Kubernetes objects, which a case has no place for.',
  ],
  [/^(?:NAMESPACE +)?(?:NAME {2,}[A-Z]|LAST SEEN {2,})/, 'a table from kubectl, which has ages and no times.'],
  [/^[\w.-]+(?:,[\w.-]+=\S+)+ \w+=\S+ \d{19}\r?\n/, "InfluxDB's line protocol. Export it as CSV."],
];

const AS_OTLP = "Export them as OTLP/JSON, as the Collector's file exporter writes it.";

/** By keys that a document has, all of them. */
const JSON_KEYS: [string, string][] = [
  ['hits.hits', "a reply of Elasticsearch. Cut out its records with jq -c '.hits.hits[]._source'."],
  [
    'traces.traceID',
    'a search result of Tempo, which has no spans. Fetch each trace, or name the server under "queries".',
  ],
  ['Traces.Segments', `a reply with AWS X-Ray's traces. ${AS_OTLP}`],
  ['context.span_id start_time', `the spans of OpenTelemetry's console exporter. ${AS_OTLP}`],
  ['SpanContext.SpanID', `the spans of OpenTelemetry's stdout exporter. ${AS_OTLP}`],
  ['resource_spans', 'OTLP with the field names of protobuf. Write it with lowerCamelCase names.'],
  ['apiVersion kind', 'a list of Kubernetes objects or events, which a case has no place for.'],
  ['log.entries.request', 'a HAR file from a browser.'],
  ['panels', 'a Grafana dashboard, which holds no data. Download a panel\'s data as CSV, under "Inspect".'],
  ['schema.fields data.values', "a Grafana data frame. Download the panel's data as CSV."],
  ['alerts.labels', 'a list of alerts, which would give the cause away.'],
  ['data.alerts', 'a list of alerts, which would give the cause away.'],
  ['series.pointlist', "a reply with Datadog's metrics. Export them as CSV."],
  ['target datapoints', 'a reply of Graphite. Ask it for format=csv, and add a header.'],
];

/** What a file is, if it is not text. */
export function binaryFormat(head: string): string | undefined {
  const named = BINARY.find(([start]) => head.startsWith(start))?.[1];
  // A stray NUL does not make a file binary.
  if (named || head.slice(0, 100).split('\0').length < 5) return named;
  return /^(?:[^\0]\0){8}|^(?:\0[^\0]){8}/.test(head)
    ? UTF_16
    : 'not UTF-8 text. If it is protobuf, export it as JSON.';
}

export function foreignText(head: string): string | undefined {
  return TEXT.find(([pattern]) => pattern.test(head.slice(0, 4096)))?.[1];
}

/** Fields of a span, in any tracer's spelling. */
export function namesSpans(names: string[]): boolean {
  const has = (pattern: RegExp) => names.some((name) => pattern.test(name));
  return has(/^span_?id$/i) && has(/^(?:duration|end_?time)/i);
}

export const UNKNOWN_SPANS = `a list of spans in a layout that is not known. ${AS_OTLP}`;

export function foreignJson(keys: Set<string>): string | undefined {
  const named = JSON_KEYS.find(([needed]) => needed.split(' ').every((key) => keys.has(key)))?.[1];
  if (named) return named;
  if ([...keys].some((key) => /^results\.\w+\.frames$/.test(key)))
    return "a reply of Grafana's query API. Download the panel's data as CSV.";
  return namesSpans([...keys]) ? UNKNOWN_SPANS : undefined;
}
