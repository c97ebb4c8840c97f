/** `{name}` or `{name:filter}`. Any other brace is text. */
export const PLACEHOLDER = /\{([a-z][\w.]*)(?::(\w+))?\}/g;

/** What a template can name besides its event's parameters, its stack's phrases and {line}. */
export const VARIABLES = {
  component: 'The component.',
  namespace: 'Its namespace.',
  org: 'The name of the company, as in a package or an image.',
  port: 'The port that it serves on.',
  time: 'The time. It needs a filter.',
  pod: 'The instance.',
  pod_ip: 'Its address.',
  node: 'Its node.',
  version: 'The release that it runs.',
  image: "Its container's image.",
  store_pool: 'The size of its pool for a database.',
  trace_id: 'The trace.',
  span_id: 'The span that it is served in.',
  peer: 'The other component.',
  peer_host: 'The name that it is called by.',
  peer_url: 'Its scheme, name and port.',
  peer_ip: 'The address of that name.',
  peer_port: 'The port that it serves on.',
  operation: 'The operation served or called.',
  method: 'Its HTTP method.',
  route: 'Its HTTP route.',
  path: 'That route, with an id filled in.',
  rpc_service: 'The gRPC service that has it.',
  sql: 'Its statement.',
  sql_verb: "That statement's first word.",
  table: 'Its table.',
  database: 'The name of the database that holds that table.',
  command: 'Its Redis command.',
  topic: 'The topic of the queue.',
  status: 'OK, or the gRPC name of the error.',
  error: "The error's type in its protocol, or nothing.",
  http_status: 'The HTTP status that stands for it.',
  grpc_status: 'Its gRPC number.',
  id: 'A number of six digits.',
  serial: 'A number that grows with time.',
  noun: "A word of the component's own.",
  agent: "A user's browser.",
  sent: 'The size of a request.',
  caller_ip: 'The address of a pod that calls the component.',
  upstream: 'The address and port that the operation calls first.',
  group: "The queue's consumer group, if it has only one.",
  pid: 'A process id.',
  other_pid: 'Another.',
  small: 'A number from 1 to 9.',
  micros: 'Three digits, for the end of a time.',
  bytes: 'The size of a reply.',
  local_port: 'The port of a client.',
  client_ip: 'The address of a user.',
  hex: 'Sixteen hexadecimal digits.',
};
export type Variable = keyof typeof VARIABLES;

export const FILTERS = {
  pascal: 'PlaceOrder',
  camel: 'placeOrder',
  snake: 'place_order',
  flat: 'placeorder',
  upper: 'PLACE_ORDER',
  s: 'Milliseconds as seconds: 1.5',
  us: 'Milliseconds as microseconds: 1500000',
  iso: '2026-01-31T09:30:00.123Z',
  iso_us: '2026-01-31T09:30:00.123456Z',
  iso_s: '2026-01-31T09:30:07Z',
  iso_hour: '2026-01-31T09:00:00Z',
  spaced: '2026-01-31 09:30:00.123',
  comma: '2026-01-31 09:30:00,123',
  seconds: '2026-01-31 09:30:00',
  slashed: '2026/01/31 09:30:00',
  clf: '31/Jan/2026:09:30:00 +0000',
  redis: '31 Jan 2026 09:30:00.123',
  klog: '0131 09:30:00.123456',
  epoch: '1769851800.123456',
  epoch_ms: '1769851800123',
};
export type Filter = keyof typeof FILTERS;

/** What a series' value can name besides the columns of metrics.csv. */
export const SIZES = {
  workers: "The component's workers.",
  store_pool: 'Its connections to each database or cache.',
  pool: 'Its connections to the rest.',
  cpu_limit_cores: 'Its CPU limit.',
  memory_limit_mb: 'Its memory limit.',
  base_memory_mb: 'The memory that it needs with nothing stored.',
  max_connections: "A database's limit.",
  node_cores: "A node's cores.",
  node_memory_mb: 'Its memory.',
  node_disk_mb: 'Its disk.',
  node_connections: 'The size of its connection table.',
  started_s: 'When the process started, in seconds since 1970.',
};
export type Size = keyof typeof SIZES;

/** A series' value as its terms, each a list of factors. A factor is a number or a name. */
export function termsOf(value: string): (number | string)[][] {
  return value.split(/ (?=[+-] )/).map((term) => {
    const factors = term.replace(/^[+-] /, '').split('*');
    const read = factors.map((factor) => (/^\s*[\d.]/.test(factor) ? Number(factor) : factor.trim()));
    return term.startsWith('-') ? [-1, ...read] : read;
  });
}
